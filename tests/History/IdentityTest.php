<?php declare(strict_types = 1);

namespace Tally\Tests\History;

use PHPUnit\Framework\Attributes\Group;
use Tally\Tests\Support\Project;
use Tally\Tests\Support\Result;
use Tally\Tests\Support\TestCase;

/**
 * Each folder of the project is a project here, and all use one store.
 */
final class IdentityTest extends TestCase
{
	private const COMMIT = 'git add -A && git -c user.name=a -c user.email=a@example.org commit -q --allow-empty -m';

	private const NEW = 'mkdir -p benchmarks && echo "<?php // $0" >benchmarks/ABench.php';

	#[Group('slow')]
	public function testRepositoryIsKnownWhereverItLies(): void
	{
		$this->shell('a', self::NEW . ' && git init -q && ' . self::COMMIT . ' one && ' . self::COMMIT . ' two');
		$this->add('a', 1);
		$this->shell('.', 'mv a moved && git clone -q moved clone && git clone -q --depth=1 "file://$PWD/moved" shallow');
		$this->shell('moved', 'git worktree add -q ../tree && cp -R . ../copy && mkdir inner');
		$this->add('tree', 2);
		$this->add('copy', 3);
		$this->add('moved/inner', 4);
		$this->shell('clone', 'git remote remove origin');

		foreach (['moved', 'clone', 'shallow', 'tree'] as $folder) {
			self::assertSame([1, 2, 3], $this->runs($folder), $folder);
		}
		self::assertSame([4], $this->runs('moved/inner'));

		// Another project at the same path, which merges the first one in.
		$this->shell('a', self::NEW . ' && git init -q && ' . self::COMMIT . ' other');
		self::assertSame([], $this->runs('a'));
		$this->shell('a', 'git fetch -q ../moved && git -c user.name=a -c user.email=a@example.org merge -q -s ours '
			. '--allow-unrelated-histories -m merge FETCH_HEAD');
		$this->add('a', 5);
		self::assertSame([5], $this->runs('a'));
	}

	#[Group('slow')]
	public function testShallowClonesAreKnownByTheirOriginOrARecordedCommit(): void
	{
		$this->shell('source', self::NEW . ' && git init -q && ' . self::COMMIT . ' one && ' . self::COMMIT . ' two');
		$clone = 'git clone -q --depth=1 "file://$PWD/../source" . && git remote set-url origin ';
		$this->shell('first', $clone . 'https://user:s3cr3t-token@example.org/team/app.git');
		$this->add('first', 1, trim($this->shell('first', 'git rev-parse HEAD')->stdout));
		$this->shell('source', self::COMMIT . ' three');
		$this->shell('child', $clone . 'https://example.org/fork/app');
		$this->shell('source', self::COMMIT . ' four');
		$this->shell('later', $clone . 'git@example.org:team/app');
		$this->shell('stranger', $clone . 'git@example.org:team/other');

		foreach (['later' => [1], 'child' => [1], 'source' => [1], 'stranger' => []] as $folder => $runs) {
			self::assertSame($runs, $this->runs($folder), $folder);
		}
		self::assertStringNotContainsString('s3cr3t', $this->project->read('store'));
	}

	public function testDirectoryIsKnownAfterAMoveAndWhenItBecomesARepository(): void
	{
		$this->shell('a', self::NEW);
		$this->add('a', 1);
		$this->shell('.', 'rm -r a');
		$this->shell('a', self::NEW);
		$this->add('a', 2);
		$this->shell('.', 'mv a b && cd b && git init -q');
		$this->add('b', 3);
		$this->shell('b', self::COMMIT . ' one');
		$this->add('b', 4);
		$this->shell('.', 'git clone -q b clone');
		self::assertSame([1, 2, 3, 4], $this->runs('clone'));

		$this->shell('c', self::NEW);
		$this->add('c', 5);
		$this->shell('c', 'rm -r benchmarks && mkdir benchmarks && echo "<?php // other" >benchmarks/ABench.php');
		self::assertSame([], $this->runs('c'));
	}

	/**
	 * Every later Tally must pass this with the same two files.
	 */
	public function testStoreOfFormat1OpensWhole(): void
	{
		$fixture = Project::checkout('tests/fixtures/history/format-1');
		copy("$fixture.sqlite", $this->project->path('store'));
		$this->shell('a', self::NEW . ' && git init -q && git remote add origin https://example.org/team/app');
		$lines = static fn (string $text): array => array_map(
			static fn (string $line): array => json_decode($line, true),
			explode("\n", trim($text)),
		);

		self::assertEquals($lines(file_get_contents("$fixture.jsonl")), $lines($this->tally('a', 'export')->stdout));
		$this->add('a', 1);
		self::assertCount(5, $this->runs('a'));
	}

	private function add(string $folder, int $startedAt, ?string $commit = null): void
	{
		$this->project->write('run.jsonl', Exports::write([Exports::run($startedAt, ['commit' => $commit])]));
		$this->tally($folder, 'import', $this->project->path('run.jsonl'));
	}

	/**
	 * @return list<int> their starts
	 */
	private function runs(string $folder): array
	{
		preg_match_all('~"startedAt":(\d+)\d{6}\b~', $this->tally($folder, 'export')->stdout, $found);

		return array_map(intval(...), $found[1]);
	}

	private function tally(string $folder, string ...$words): Result
	{
		$store = $this->project->path('store');
		$command = [PHP_BINARY, Project::checkout('bin/tally'), 'history', ...$words, "--history=$store"];

		return $this->shell($folder, implode(' ', array_map(escapeshellarg(...), $command)));
	}

	private function shell(string $folder, string $script): Result
	{
		$result = $this->project->run(['sh', '-c', "mkdir -p \$0 && cd \$0 && $script", $folder]);
		self::assertExitCode(0, $result);

		return $result;
	}
}
