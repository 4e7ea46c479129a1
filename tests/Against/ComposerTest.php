<?php declare(strict_types = 1);

namespace Tally\Tests\Against;

use PharData;
use PHPUnit\Framework\Attributes\Group;
use Tally\Tests\Support\Run;

final class ComposerTest extends AgainstTestCase
{
	private const PLAIN = ['autoload' => ['psr-4' => ['App\\' => 'src/']]];

	public function testPlainAutoloaderNeedsNoComposer(): void
	{
		$this->commit([
			'composer.json' => json_encode(self::PLAIN),
			'src/Work.php' => self::loopingClass('App\Work', 1000),
			'benchmarks/AppBench.php' => self::benchmark('AppBench', ['Work' => 'App\Work::run();']),
		]);
		$this->shell('composer dump-autoload -q');
		$this->write(['src/Work.php' => self::loopingClass('App\Work', 3000)]);

		$result = $this->tally(['run', '--against=HEAD', '--format=json'], $this->composerThat('exit 1'));

		self::assertStatuses(['Work' => 'slower'], $result);
	}

	public function testEachSideGetsAutoloaderThatFitsIt(): void
	{
		$manifest = static fn (string $folder, array $more): string => json_encode($more + [
			'autoload' => ['psr-4' => ['App\\' => "$folder/"], 'classmap' => ['legacy/'], 'files' => ["$folder/functions.php"]],
			'require' => ['acme/linked' => '*', 'acme/copied' => '*'],
			'repositories' => [
				['packagist.org' => false],
				['type' => 'path', 'url' => 'packages/linked'],
				['type' => 'path', 'url' => 'packages/copied', 'options' => ['symlink' => false]],
			],
			'config' => ['classmap-authoritative' => true],
			'scripts' => ['pre-autoload-dump' => 'test -d .git'],
		]);
		$sources = static fn (string $folder, int $rounds): array => [
			"$folder/Work.php" => self::loopingClass('App\Work', $rounds),
			"$folder/Same.php" => self::loopingClass('App\Same', 1),
			"$folder/functions.php" => self::looping('function work() { %s }', $rounds),
			"legacy/in-$folder.php" => self::loopingClass('Legacy\Work', $rounds),
			'packages/linked/Work.php' => self::loopingClass('Linked\Work', $rounds),
			'packages/copied/Work.php' => self::loopingClass('Copied\Work', $rounds),
			'support/Work.php' => self::loopingClass('Support\Work', $rounds),
		];
		$this->commit($sources('old', 1000) + [
			'.gitignore' => "/vendor\n/composer.lock\n",
			'composer.json' => $manifest('old', []),
			'packages/linked/composer.json' => self::package('linked', '1.0.0'),
			'packages/copied/composer.json' => self::package('copied', '1.0.0'),
		]);
		$this->shell('rm -r old legacy');
		$this->commit($sources('new', 5000) + [
			'composer.json' => $manifest('new', ['autoload-dev' => ['psr-4' => ['Support\\' => 'support/']]]),
			'new/Added.php' => self::loopingClass('App\Added', 1),
			'benchmarks/AppBench.php' => self::benchmark('AppBench', [
				'Moved' => 'App\Work::run();',
				'Same' => 'App\Same::run();',
				'Added' => 'App\Added::run();',
				'Files' => 'work();',
				'Map' => 'Legacy\Work::run();',
				'Linked' => 'Linked\Work::run();',
				'Copied' => 'Copied\Work::run();',
				'Dev' => 'Support\Work::run();',
			]),
		]);
		$this->shell('composer install -q');

		self::assertStatuses(
			array_fill_keys(['Moved', 'Files', 'Map', 'Linked', 'Copied'], 'slower')
			+ ['Same' => 'unchanged', 'Dev' => 'unchanged', 'Added' => 'new'],
			$this->against('HEAD~1'),
		);
		self::assertIdentical($this->against('HEAD'));
	}

	public function testCommitGetsItsOwnPackagesOnce(): void
	{
		$this->upgradePackage();
		$before = $this->shell('find vendor -printf "%p %C@\n"');

		$first = $this->against('HEAD~1');
		$second = $this->tally(['run', '--against=HEAD~1', '--format=json'], $this->composerThat('test "$1" != install'));

		self::assertStatuses(['Package' => 'slower', 'Own' => 'unchanged'], $first);
		self::assertSame(self::cases($first), self::cases($second));
		self::assertSame($before, $this->shell('find vendor -printf "%p %C@\n"'));
	}

	#[Group('slow')]
	public function testInstallSurvivesFailureKillAndSecondRun(): void
	{
		$this->upgradePackage();
		$args = ['run', '--against=HEAD~1', '--format=json'];
		self::assertRefused('no network', $this->tally($args, $this->composerThat('echo no network >&2; exit 1')));

		$notes = $this->newProject();
		$temporary = ['TMPDIR' => $notes->path()] + $this->environment();
		$killed = $this->project->start($args, $this->composerThat("touch {$notes->path('begun')}; sleep 600") + $temporary);
		$killed->waitUntil(static fn (): bool => is_file($notes->path('begun')));
		$counting = $this->composerThat("echo \$1 >>{$notes->path('log')}") + $temporary;
		$runs = [$this->project->start($args, $counting), $this->project->start($args, $counting)];
		$killed->signal(SIGKILL);

		foreach (array_map(static fn (Run $run) => $run->wait(), $runs) as $result) {
			self::assertStatuses(['Package' => 'slower', 'Own' => 'unchanged'], $result);
		}
		self::assertSame(1, substr_count($notes->read('log'), 'install'));
		self::assertIdentical($this->tally(['run', '--against=HEAD', '--format=json'], $temporary));
		self::assertSame([], glob($notes->path('tally-*')));
	}

	#[Group('slow')]
	public function testVendorThatIsLinkedOrCommitted(): void
	{
		$this->upgradePackage();
		$elsewhere = $this->newProject();
		$this->shell("mv vendor '{$elsewhere->path()}'; ln -s '{$elsewhere->path('vendor')}' vendor; composer dump-autoload -q");
		$this->shell('git add -f vendor; git commit -qm Link');
		$this->write(['src/Work.php' => self::loopingClass('App\Work', 5000)]);
		$before = $this->shell('find vendor/ -printf "%p %C@\n"');
		self::assertStatuses(['Package' => 'unchanged', 'Own' => 'slower'], $this->against('HEAD~1'));
		self::assertStatuses(['Package' => 'unchanged', 'Own' => 'slower'], $this->against('HEAD'));
		self::assertSame($before, $this->shell('find vendor/ -printf "%p %C@\n"'));

		$this->shell('rm vendor .gitignore; composer install -q');
		$this->commit([]);
		$this->write(['vendor/acme/library/Work.php' => self::loopingClass('Library\Work', 20000)]);
		self::assertStatuses(['Package' => 'slower', 'Own' => 'unchanged'], $this->against('HEAD'));
	}

	private static function package(string $name, string $version): string
	{
		$autoload = ['psr-4' => [ucfirst($name) . '\\' => '']];

		return json_encode(['name' => "acme/$name", 'version' => $version, 'autoload' => $autoload]);
	}

	/**
	 * Two commits, whose lock files have different versions of a package from outside the repository.
	 */
	private function upgradePackage(): void
	{
		$artifacts = $this->newProject();
		foreach (['1.0.0' => 1000, '2.0.0' => 5000] as $version => $rounds) {
			$archive = new PharData($artifacts->path("library-$version.tar"));
			$archive['library/composer.json'] = self::package('library', $version);
			$archive['library/Work.php'] = self::loopingClass('Library\Work', $rounds);
			$package = json_decode(self::package('library', $version), true)
				+ ['dist' => ['type' => 'tar', 'url' => '../' . basename($artifacts->path()) . "/library-$version.tar"]];
			$this->write(['composer.json' => json_encode(self::PLAIN + [
				'require' => ['acme/library' => $version],
				'repositories' => [['packagist.org' => false], ['type' => 'package', 'package' => $package]],
				'scripts' => ['post-install-cmd' => 'test -d .git'],
			])]);
			$this->shell('composer update -q');
			$this->commit([
				'.gitignore' => "/vendor\n",
				'src/Work.php' => self::loopingClass('App\Work', 1),
				'benchmarks/AppBench.php' => self::benchmark('AppBench', [
					'Package' => 'Library\Work::run();',
					'Own' => 'App\Work::run();',
				]),
			]);
		}
	}

	/**
	 * @return array<string, string> variables under which the shell code runs before each command of Composer's
	 */
	private function composerThat(string $code): array
	{
		$folder = $this->newProject();
		$folder->write('composer', "#!/bin/sh -e\n$code\nexec {$this->shell('command -v composer')} \"\$@\"\n");
		chmod($folder->path('composer'), 0755);

		return ['PATH' => $folder->path() . ':' . getenv('PATH')];
	}
}
