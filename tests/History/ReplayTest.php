<?php declare(strict_types = 1);

namespace Tally\Tests\History;

use PHPUnit\Framework\Attributes\Group;

/**
 * The letters are those of a case's status: measured, unchanged, known, too-old and failed.
 */
final class ReplayTest extends ReplayTestCase
{
	private const LOAD = '<?php spl_autoload_register(function ($class) {
		$file = __DIR__ . "/src/" . substr($class, 4) . ".php";
		if (is_file($file)) require $file;
	});';

	private const CONFIGURATION = '<?php return Tally\Configuration::create()->withBootstrap("load.php");';

	public function testItRecordsEachCommitOnceAndJoinsTheSeriesOfRun(): void
	{
		$this->importLibrary();
		$first = $this->replay('main~4..');
		self::assertExitCode(1, $first);
		self::assertSame(
			['Start' => 'mt', 'Reword' => 'ut', 'Add' => 'mm', 'Break' => 'fu', 'Mend' => 'mu'],
			self::letters($first),
		);
		self::assertStringContainsString('Broken', self::column($first, 'cause')['Break']['Old']);
		$numbers = self::column($first, 'measured');
		self::assertGreaterThan(1.5 * $numbers['Start']['Old']['instructions'], $numbers['Mend']['Old']['instructions']);

		$again = $this->tally(['replay', 'main~4..']);
		self::assertExitCode(1, $again);
		self::assertStringMatchesFormat(
			"Replaying 2 cases on 5 commits.\n1/5  %x Start (v1)  1 known, 1 too old\n2/5  %x Reword  1 known, 1 too old\n"
			. "3/5  %x Add (v2, beta)  2 known\n4/5  %x Break  1 known, 1 failed\n      LibraryBench::benchOld: %sBroken%a\n"
			. "5/5  %x Mend  2 known  LibraryBench::benchOld +%s %%\n\nReplayed 5 commits in %s: 7 known, 2 too old, 1 failed.\n"
			. "%a\n  tally history --drift\n  tally graph\n",
			str_replace('(beta, v2)', '(v2, beta)', $again->stdout),
		);

		$this->commit([], 'Later');
		$run = self::cases($this->tally(['run', '--format=json']));
		self::assertSame(['Later' => 'kk'], self::letters($this->replay('HEAD')));
		foreach ($numbers['Mend'] as $name => $replayed) {
			self::assertEqualsWithDelta(
				$replayed['instructions'],
				$run[$name]['measured']['instructions'],
				0.01 * $replayed['instructions'],
			);
		}
	}

	#[Group('slow')]
	public function testWhatItHasDependsOnTheBenchmarkTheMetricsAndTheOptions(): void
	{
		$this->importLibrary();
		$replay = fn (string ...$args): string => self::letters($this->replay('HEAD', ...$args))['Mend'];
		self::assertSame('m', $replay('--filter=Old', '--metrics=instructions'));
		self::assertSame('km', $replay('--metrics=instructions'));
		self::assertSame('mm', $replay());
		self::assertSame('mm', $replay('--redo', '--jobs=1'));
		self::assertSame('mm', $replay('--on=other'));
		self::assertSame('mm', $replay('--tag=audit'));
		self::assertSame('kk', $replay('--tag=audit', 'benchmarks'));
		self::assertSame('mm', $replay('--history=other.sqlite'));
		$this->write(['benchmarks/MoreBench.php' => self::benchmark('MoreBench', ['More' => 'return 1;'])]);
		self::assertSame('kkm', $replay());
		$this->write(['benchmarks/MoreBench.php' => self::benchmark('MoreBench', ['More' => 'return 2;'])]);
		self::assertSame('kkm', $replay());
		$this->write(['tally.php' => str_replace(';', '->withIniEntries(["precision=10"]);', self::CONFIGURATION)]);
		self::assertSame('mmm', $replay());
	}

	#[Group('slow')]
	public function testTimes(): void
	{
		$this->importLibrary();
		$pace = ['--time', '--samples=3', '--calls=2', '--warmup=1'];
		$first = $this->replay('main~4..', ...$pace);
		self::assertSame(
			['Start' => 'mt', 'Reword' => 'mt', 'Add' => 'mm', 'Break' => 'fm', 'Mend' => 'mm'],
			self::letters($first),
		);
		self::assertGreaterThan(0, self::column($first, 'measured')['Mend']['Old']['medianNs']);
		self::assertStringContainsString('Broken', self::column($first, 'cause')['Break']['Old']);
		$this->commit([], 'Later');
		self::assertExitCode(0, $this->tally(['time', ...array_slice($pace, 1)]));
		self::assertSame(
			['Add' => 'kk', 'Break' => 'fk', 'Mend' => 'kk', 'Later' => 'kk'],
			self::letters($this->replay('v2..', ...$pace)),
		);
		self::assertSame(['Later' => 'mm'], self::letters($this->replay('HEAD')));
	}

	#[Group('slow')]
	public function testWhichCommitsItVisits(): void
	{
		$this->importLibrary();
		$this->shell('git checkout -qb side v1; git commit -q --allow-empty -m Side; git tag v1.1');
		$this->shell('git checkout -q main; git merge -q --no-ff -m Merge side');
		$visits = fn (string ...$args): string => implode(
			' ',
			array_keys(self::letters($this->replay('--filter=Old', ...$args))),
		);
		self::assertSame('Add Break Mend Merge', $visits('v2..'));
		self::assertSame('Start Reword Add', $visits('v1.1..v2'));
		self::assertSame('Add', $visits('v2..v2'));
		self::assertSame('Start Add Mend Merge', $visits('v1..main', '--every=2'));
		self::assertSame('Start Add Side', $visits('--tags', 'benchmarks'));
		self::assertSame('Start Side', $visits('--match=v1*'));
		self::assertSame('Reword Add', $visits('v2~1..HEAD~1', '--tags'));

		$refusals = [
			'needs commits' => [],
			'is no range' => ['v1...v2'],
			'Name the older commit first' => ['v2..v1'],
			'Git knows no commit "v9"' => ['v9..'],
			'has a tag like "v9*"' => ['--match=v9*'],
			'--every' => ['v1..', '--every=0'],
			'go with --time' => ['v1..', '--quick'],
			'--metrics is for counts' => ['v1..', '--time', '--metrics=memory'],
			'load.php' => ['v1..', '--history=load.php'],
		];
		foreach ($refusals as $message => $args) {
			self::assertRefused($message, $this->replay(...$args));
		}
		self::assertExitCode(1, $this->replay('v1', '--filter=New'));
	}

	#[Group('slow')]
	public function testACountStandsOnlyForCommitsThatCannotChangeIt(): void
	{
		$this->import([
			'Start' => ['data/a.json' => 'a', 'list/a.json' => '', 'src/Old.php' => '<?php', 'page.twig' => 'a', 'key.txt' => ''],
			'Cache' => ['cache.html' => ''],
			'Unrelated' => ['src/Old.php' => '<?php // Nobody loads it.', 'benchmarks/notes.bin' => ''],
			'Content' => ['data/a.json' => str_repeat('a', 5000)],
			'Arrival' => ['optional/deep/b.json' => 'b'],
			'Linked' => ['optional/deep/b.json' => str_repeat('b', 5000)],
			'Departure' => ['list/a.json' => null],
			'Template' => ['page.twig' => str_repeat('a', 5000)],
			'Key' => ['key.txt' => 'a'],
		]);
		$this->shell('echo link.json >.git/info/exclude; ln -s optional/deep/b.json link.json');
		$compile = 'is_file($file = sys_get_temp_dir() . "/page") || copy("page.twig", $file); '
			. 'return md5(file_get_contents($file));';
		$this->write(['benchmarks/FilesBench.php' => self::benchmark('FilesBench', [
			'Reads' => 'return md5(file_get_contents("file://" . __DIR__ . "/../data/a.json"));',
			'Looks' => 'return (new SplFileInfo("optional"))->getRealPath() ? range(1, 500) : 0;',
			'Follows' => 'return is_file("link.json") ? md5_file("link.json") : 0;',
			'Globs' => 'return glob("list/*.json");',
			'Compiles' => $compile,
			'UsesCompiled' => $compile,
			'Starts' => 'return exec("true");',
			'Overwrites' => 'file_put_contents("cache.html", file_get_contents("page.twig"));',
			'UsesOverwritten' => 'return md5_file("cache.html");',
		])]);
		$replay = $this->replay('main~7..', '--jobs=1');
		self::assertSame(
			[
				'Cache' => 'mmmmmmmmm',
				'Unrelated' => 'uuuummmmm',
				'Content' => 'muuummmmm',
				'Arrival' => 'mmmmmmmmm',
				'Linked' => 'uumummmmm',
				'Departure' => 'mmmmmmmmm',
				'Template' => 'uuuummmmm',
				'Key' => 'mmmmmmmmm',
			],
			self::letters($replay),
		);
		$counted = self::column($this->replay('main~7..', '--redo', '--filter=/Reads|Looks|Follows/'), 'measured');
		foreach (self::column($replay, 'measured') as $subject => $cases) {
			self::assertSame($counted[$subject], array_slice($cases, 0, 3), $subject);
		}
	}

	#[Group('slow')]
	public function testComposerRunsOnlyForAnotherManifestAndABrokenOneIsPassedOver(): void
	{
		$manifest = static fn (string $folder): string => json_encode(['autoload' => ['psr-4' => ['App\\' => $folder]]]);
		$this->import([
			'Start' => [
				'.gitignore' => 'vendor',
				'composer.json' => $manifest('lib/'),
				'lib/Old.php' => self::loopingClass('App\Old', 1000),
			],
			'Double' => ['lib/Old.php' => self::loopingClass('App\Old', 2000)],
			'Break' => ['composer.json' => '{'],
			'Move' => [
				'composer.json' => $manifest('src/'),
				'lib/Old.php' => null,
				'src/Old.php' => self::loopingClass('App\Old', 4000),
			],
			'Again' => ['src/Old.php' => self::loopingClass('App\Old', 8000)],
		]);
		$composer = $this->shell('composer install -q; command -v composer');
		$spy = $this->newProject();
		$spy->write('composer', "#!/bin/sh\necho \"\$1\" >>{$spy->path('log')}\nexec $composer \"\$@\"\n");
		chmod($spy->path('composer'), 0755);
		$this->write(['benchmarks/OldBench.php' => self::benchmark('OldBench', ['Old' => 'App\Old::run();'])]);

		$replay = $this->tally(['replay', 'main~4..', '--format=json'], ['PATH' => $spy->path() . ':' . getenv('PATH')]);
		self::assertExitCode(1, $replay);
		self::assertSame(
			['Start' => 'm', 'Double' => 'm', 'Break' => 'f', 'Move' => 'm', 'Again' => 'm'],
			self::letters($replay),
		);
		self::assertStringContainsString('composer.json', $replay->json()['commits'][2]['problem']);
		self::assertSame("dump-autoload\ndump-autoload\n", $spy->read('log'));
		self::assertSame(
			self::column($this->replay('main~3', '--redo'), 'measured')['Double'],
			self::column($replay, 'measured')['Double'],
		);
	}

	#[Group('slow')]
	public function testItResumesAfterBeingKilled(): void
	{
		$gate = $this->newProject();
		$waiting = "<?php namespace App; class Old { static function run() {
			touch('{$gate->path('reached')}');
			while (!file_exists('{$gate->path('open')}')) usleep(1000);
		} }";
		$this->importLibrary(['Wait' => ['src/Old.php' => $waiting]]);
		foreach ([SIGINT, SIGKILL] as $signal) {
			$run = $this->project->start(['replay', 'v1..', '--filter=Old'], $this->environment());
			$run->waitUntil(static fn (): bool => file_exists($gate->path('reached')));
			$run->signal($signal);
			self::assertExitCode(128 + $signal, $run->wait());
			unlink($gate->path('reached'));
		}
		$gate->write('open', '');
		self::assertSame('kkkfkm', implode(self::letters($this->replay('v1..', '--filter=Old'))));
	}

	/**
	 * @param array<string, array<string, string>> $later
	 */
	private function importLibrary(array $later = []): void
	{
		$this->import([
			'Start' => ['README.md' => '', 'load.php' => self::LOAD, 'src/Old.php' => self::loopingClass('App\Old', 10000)],
			'Reword' => ['README.md' => 'A library'],
			'Add' => ['src/Fresh.php' => self::loopingClass('App\Fresh', 10000)],
			'Break' => ['src/Old.php' => '<?php throw new Exception("Broken");'],
			'Mend' => ['src/Old.php' => self::loopingClass('App\Old', 20000)],
		] + $later);
		$this->shell('git tag v1 :/Start; git tag -am Release v2 :/Add; git tag beta :/Add');
		$this->write([
			'tally.php' => self::CONFIGURATION,
			'benchmarks/LibraryBench.php' => self::benchmark(
				'LibraryBench',
				['Old' => 'App\Old::run();', 'New' => 'App\Fresh::run();'],
			),
		]);
	}
}
