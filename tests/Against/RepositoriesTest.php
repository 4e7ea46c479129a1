<?php declare(strict_types = 1);

namespace Tally\Tests\Against;

use PHPUnit\Framework\Attributes\Group;

final class RepositoriesTest extends AgainstTestCase
{
	public function testRefusals(): void
	{
		$this->write(self::files());
		self::assertRefused('needs a git repository', $this->against('HEAD'));
		$this->shell('git init -qb main');
		self::assertRefused('There are no commits yet', $this->against('HEAD'));
		$this->commit([]);
		self::assertRefused('Cannot start git', $this->tally(['run', '--against=HEAD'], ['PATH' => '/nowhere']));
		self::assertRefused('cannot start with "-"', $this->against('--output=file'));
		self::assertRefused('no remote to fetch it from', $this->against('other'));
		self::assertRefused('The history of HEAD has no such commit', $this->against('HEAD~1'));
		foreach (['HEAD:src', 'main..HEAD', '^HEAD'] as $name) {
			self::assertRefused('Name one commit', $this->against($name));
		}
		foreach (['--accept', '--baseline'] as $option) {
			$result = $this->against('HEAD', $option === '--accept' ? $option : "$option=kept");
			self::assertRefused("--against does not go with $option", $result);
		}
	}

	public function testAdvisedCommandMendsShallowClone(): void
	{
		$origin = $this->newProject();
		$this->commit(self::files(), project: $origin);
		$first = $this->shell('git tag -am Release v1.0; git rev-parse HEAD', $origin);
		$this->commit([], project: $origin);
		$this->shell('git checkout -qb topic', $origin);
		$this->commit([], project: $origin);

		foreach (['origin/main', 'main', 'v1.0', 'HEAD~2', 'origin/main~1', $first, substr($first, 0, 8)] as $number => $name) {
			$this->shell("git clone -q --depth=1 --no-tags 'file://{$origin->path()}' $number");
			$result = $this->tally(['run', "--against=$name"], ['GITHUB_ACTIONS' => 'true'], "$number");
			self::assertRefused('fetch-depth: 0', $result);
			self::assertSame(1, preg_match('~^  (git fetch .*)$~m', $result->stderr, $command), $result->stderr);
			$this->shell("cd $number; $command[1]; git rev-parse --verify '$name^{commit}'");
		}
		self::assertIdentical($this->tally(['run', '--against=origin/main', '--format=json'], folder: '0'));
		self::assertRefused('git fetch --unshallow', $this->tally(['bisect', 'v1.0..HEAD'], folder: '2'));
	}

	public function testSubFolderOfLinkedWorktreeWithSubmodules(): void
	{
		[$inner, $library] = [$this->newProject(), $this->newProject()];
		$this->commit(['work.php' => self::looping('%s', 1000)], project: $inner);
		$this->commit(['work.php' => self::looping('%s', 1000)], project: $library);
		$this->shell("git submodule -q add '{$inner->path()}' inner; git commit -qm Nest", $library);
		$this->commit([
			'shared/work.php' => self::looping('%s', 1000),
			'an app/tally.php' => '<?php return Tally\Configuration::create();',
			'an app/benchmarks/AppBench.php' => self::benchmark('AppBench', [
				'Shared' => 'require "../shared/work.php";',
				'Submodule' => 'require __DIR__ . "/../library/work.php";',
				'Nested' => 'require "./library/inner/work.php";',
				'Same' => '',
			]),
		]);
		$this->shell("git submodule -q add '{$library->path()}' 'an app/library'; git commit -qm Add
			git worktree add -q linked; git -C linked submodule -q update --init --recursive");
		foreach (['shared', 'an app/library', 'an app/library/inner'] as $folder) {
			$this->write(["linked/$folder/work.php" => self::looping('%s', 3000)]);
		}

		// As in a container, where the checkout belongs to another user.
		$foreign = ['GIT_TEST_ASSUME_DIFFERENT_OWNER' => '1'];
		$result = $this->tally(['run', '--against=main', '--format=json'], $foreign, 'linked/an app');

		self::assertStatuses(array_fill_keys(['Shared', 'Submodule', 'Nested'], 'slower') + ['Same' => 'unchanged'], $result);
	}

	#[Group('slow')]
	public function testSubmoduleThatIsRemovedOrNotThere(): void
	{
		$library = $this->newProject();
		$this->commit(['work.php' => self::looping('function work() { %s }', 1000)], project: $library);
		$this->commit([
			'src/work.php' => '<?php @include __DIR__ . "/../library/work.php";',
			'benchmarks/WorkBench.php' => self::benchmark('WorkBench', [
				'Work' => 'require "./src/work.php"; work();',
				'Same' => '',
			]),
		]);
		$this->shell("git submodule -q add '{$library->path()}' library; git commit -qm Add; git tag with");
		$this->commit([], project: $library);
		$unfetched = $this->shell('git rev-parse HEAD', $library);
		$this->shell("git update-index --cacheinfo 160000,$unfetched,library; git commit -qm Move; git tag ahead");
		$result = $this->against('ahead');
		self::assertRefused("git -C library fetch origin $unfetched", $result);
		$this->shell(substr($result->stderr, strpos($result->stderr, 'git -C')));
		self::assertIdentical($this->against('ahead'));

		$this->shell('git rm -qf library');
		$this->commit(['src/work.php' => self::looping('function work() { %s }', 9000)]);
		self::assertStatuses(['Work' => 'slower', 'Same' => 'unchanged'], $this->against('with'));

		$this->shell('rm -rf .git/modules');
		$result = $this->against('with');
		self::assertStatuses(['Work' => 'not-measured', 'Same' => 'unchanged'], $result);
		self::assertStringContainsString('git submodule update --init', self::cases($result)['Work']['cause']);

		mkdir($this->project->path('library'));
		$this->write([
			'added.php' => '<?php function added() {}',
			'benchmarks/AddedBench.php' => self::benchmark('AddedBench', ['Added' => '@include "./added.php"; added();']),
		]);
		self::assertStatuses(['Work' => 'not-measured', 'Same' => 'unchanged', 'Added' => 'new'], $this->against('with'));
	}

	#[Group('slow')]
	public function testProjectInFolderThatIsNamedLikeOneForBenchmarks(): void
	{
		$this->commit([
			'perf/tally.php' => '<?php return Tally\Configuration::create();',
			'perf/work.php' => self::looping('%s', 1000),
			'perf/benchmarks/WorkBench.php' => self::benchmark('WorkBench', ['Work' => 'require "./work.php";']),
		]);
		$this->write(['perf/work.php' => self::looping('%s', 3000)]);

		self::assertStatuses(['Work' => 'slower'], $this->tally(['run', '--against=HEAD', '--format=json'], folder: 'perf'));
	}

	#[Group('slow')]
	public function testShardsAndTemporaryDirectoryInTheProject(): void
	{
		$this->commit(self::files());
		mkdir($this->project->path('tmp'));
		$counts = [];
		foreach (['1/2', '2/2'] as $shard) {
			$args = ['run', '--against=HEAD', '--format=json', "--shard=$shard", '--verify'];
			$result = $this->tally($args, ['TMPDIR' => $this->project->path('tmp')]);
			self::assertIdentical($result);
			$counts[] = count(self::cases($result));
		}
		self::assertEqualsCanonicalizing([0, 1], $counts);
		self::assertSame('', $this->shell('ls tmp'));
	}

	/**
	 * @return array<string, string>
	 */
	private static function files(): array
	{
		return [
			'src/work.php' => self::looping('%s', 1),
			'benchmarks/WorkBench.php' => self::benchmark('WorkBench', ['Work' => 'require "./src/work.php";']),
		];
	}
}
