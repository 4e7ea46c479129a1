<?php declare(strict_types = 1);

namespace Tally\Tests\Release;

use PHPUnit\Framework\Attributes\Depends;
use PHPUnit\Framework\Attributes\Group;
use Tally\Launcher\Part;
use Tally\Tests\Load\Nginx;
use Tally\Tests\Support\Project;
use Tally\Tests\Support\Result;
use Tally\Tests\Support\TestCase;

/**
 * Makes one real release, from a repository of the work tree, and uses it.
 */
#[Group('release')]
final class ReleaseTest extends TestCase
{
	private const COUNT = 'php vendor/bin/tally run --format=json';
	private const BRIEFLY = ['--phase=100ms', '--max-connections=2', '--format=json'];
	private const STATE = 'git status --porcelain --branch && git rev-parse HEAD && git diff && git diff --cached';
	private const BENCHMARK = <<<'PHP'
		<?php

		final class WordsBench
		{
			public function benchSort(): array
			{
				$words = array_map(md5(...), range('a', 'z'));
				sort($words);

				return $words;
			}

			public function benchQuery(): mixed
			{
				return (new PDO('sqlite::memory:'))->query('SELECT 6 * 7')->fetchColumn();
			}
		}
		PHP;

	/** As on a system in FIPS mode. An OpenSSL that read it would have no algorithms. */
	private const FOREIGN_OPENSSL = <<<'INI'
		config_diagnostics = 1
		openssl_conf = start
		[start]
		alg_section = algorithms
		[algorithms]
		default_properties = fips=yes
		INI;

	private static Project $repository;
	private static string $stateBefore;

	public static function setUpBeforeClass(): void
	{
		self::$repository = new Project('tally release');
		$checkout = escapeshellarg(Project::checkout());
		self::shell("git -C $checkout ls-files -z -co --exclude-standard | tar -C $checkout --null -T - -c | tar -x");
		self::shell('git init -q -b main && git config user.name Test && git config user.email test@example.com');
		self::shell('git add . && git commit -qm Tally');
		self::shell('echo staged >>README.md && git add README.md && echo broken >>orchestrator/main.c && touch untracked');
		self::$stateBefore = self::shell(self::STATE);
		foreach (['release RELEASE_MACHINES=aarch64 RELEASE_PHPS=', 'release-programs RELEASE_MACHINES=x86_64'] as $step) {
			self::assertExitCode(0, self::make($step));
		}
		self::assertExitCode(0, self::make('release-hooks'));
		self::assertExitCode(0, self::make('release-package'));
	}

	public static function tearDownAfterClass(): void
	{
		self::$repository->remove();
	}

	public function testLeavesTheDevelopersWorkAloneAndFollowsTheLastRelease(): void
	{
		self::assertSame(self::$stateBefore, self::shell(self::STATE));
		self::assertSame("2\n", self::shell('git rev-list --count release/1.x'));
		self::assertStringEndsNotWith("staged\n", self::shell('git show release/1.x:README.md'));
	}

	public function testTheArchiveIsSmallAndHoldsWhatTheBranchDoes(): void
	{
		$files = explode("\n", trim(self::shell('unzip -Z1 build/obj/release/dist/tally-[0-9]*.zip')));

		self::assertLessThan(20_000_000, filesize(self::archive('tally')));
		self::assertEqualsCanonicalizing(explode("\n", trim(self::shell('git ls-tree -r --name-only release/1.x'))), $files);
		self::assertEqualsCanonicalizing(
			[
				'.agents', '.claude-plugin', '.gitattributes', 'CHANGELOG.md', 'LICENSE', 'Makefile', 'README.md', 'bin',
				'build', 'codspeed', 'composer.json', 'docs', 'examples', 'ext', 'generator', 'orchestrator', 'php-lib',
				'skills', 'templates',
			],
			array_values(array_unique(preg_replace('~/.*~', '', $files))),
		);
		self::assertSame(
			['build/build-tally-hooks.sh', 'build/describe.php', 'build/guarded-make.sh'],
			array_values(preg_grep('~^build/~', $files)),
		);
		$libraries = 'valgrind|libuv1|libjansson|libsqlite3|libcurl|libssl|libnghttp2';
		self::assertCount(2 * 7, preg_grep("~^codspeed/linux-\w+/licenses/($libraries)\.txt$~", $files));
		$versions = self::shell('git show release/1.x:codspeed/linux-x86_64/licenses/versions.txt');
		self::assertSame(6, preg_match_all("~^($libraries)\S*\t\d\S+$~m", $versions), $versions);
	}

	public function testTheDocsStateTheGlibcThatTheBinariesNeed(): void
	{
		$this->project->run(['unzip', '-q', self::archive('tally')]);
		foreach (['x86_64' => 'X86-64', 'aarch64' => 'AArch64'] as $machine => $name) {
			$builds = "codspeed/linux-$machine";
			$files = 'tally tally-load engine/* *.so';
			$elf = $this->project->run(['sh', '-c', "cd $builds && readelf -hW --dyn-syms $files"])->stdout;
			preg_match_all('~@GLIBC_([\d.]+)~', $elf, $versions);
			usort($versions[1], version_compare(...));
			$glibc = end($versions[1]);

			self::assertSame(substr_count($elf, 'Machine:'), substr_count($elf, $name));
			self::assertSame($glibc, json_decode($this->project->read("$builds/release.json"))->glibc);
			foreach (['README.md', 'docs/setup.md'] as $page) {
				self::assertStringContainsString("glibc $glibc or later", $this->project->read($page));
			}
		}
	}

	public function testTheEnginesSourceIsWhereThePackageSays(): void
	{
		$notice = self::shell('git show release/1.x:codspeed/SOURCE.md');
		self::assertSame(1, preg_match('~tally-engine-source-[\d.]+tar~', $notice, $name));
		self::assertSame(2, preg_match_all('~^    (\w{64}  .*\n)~m', $notice, $sums));

		$this->project->write('sums', implode($sums[1]));
		$this->project->run(['tar', '-xf', self::$repository->path("build/obj/release/dist/$name[0]")]);

		self::assertExitCode(0, $this->project->run(['sh', '-c', 'cd engine-source/valgrind && sha256sum -c ../../sums']));
		self::assertFileEquals(Project::checkout('codspeed/main.c'), $this->project->path('engine-source/codspeed/main.c'));
	}

	public function testTheRootHasNothingToBuildWith(): void
	{
		$found = (new MinimalRoot($this->project))->run(
			'id -u; find /usr -name "libuv*" -o -name "libjansson*" -o -name "valgrind*" '
			. '-o -name cc1 -o -path "*/bin/make" -o -name phpize',
		);

		self::assertSame("65534\n", $found->stdout, $found->describe());
	}

	/**
	 * @return list<mixed> the cases
	 */
	public function testTheArchiveInstallsAndCounts(): array
	{
		$root = $this->installArchive();

		$cases = self::cases($result = $root->run('vendor/bin/tally run --format=json'));

		self::assertSame(['new', 'new'], array_column($cases, 'status'));
		self::assertGreaterThan(10_000, $cases[0]['measured']['instructions']);
		self::assertSame(1, preg_match('~^tally \d+ on (Valgrind [\d.]+)$~', $result->json()['environment']['engine'], $core));
		self::assertStringContainsString("built on $core[1],", file_get_contents(Project::checkout('docs/setup.md')));
		self::assertExitCode(0, $root->run('PATH=vendor/bin:$PATH; tally init; tally run --accept; tally run --strict'));

		return $cases;
	}

	#[Depends('testTheArchiveInstallsAndCounts')]
	public function testTheBranchInstallsAndCountsTheSame(array $cases): void
	{
		$root = $this->installBranch();

		self::assertSame($cases, self::cases($root->run('vendor/bin/tally run --format=json')));
		self::assertDirectoryDoesNotExist($this->project->path('home/.cache/tally/builds'));
	}

	#[Depends('testTheArchiveInstallsAndCounts')]
	public function testCountsTheSameWhereNothingCanBeExecuted(array $cases): void
	{
		$root = $this->installBranch();

		self::assertSame($cases, self::cases($root->run(self::COUNT, noexec: ['app', 'home'])));
		self::assertDirectoryDoesNotExist($this->project->path('home/.cache/tally/builds'));

		self::assertExitCode(0, $root->run('find vendor -type f -exec chmod 444 {} +; chmod -R a-w vendor'));
		self::assertSame($cases, self::cases($root->run(self::COUNT)));
		self::assertCount(2, glob($this->project->path('home/.cache/tally/builds/*')));
	}

	public function testTimesAndKeepsHistory(): void
	{
		$root = $this->installArchive();
		$tally = static function (string $arguments, int $exitCode = 0) use ($root): string {
			self::assertExitCode($exitCode, $result = $root->run("vendor/bin/tally $arguments"));

			return $result->stdout;
		};
		$this->project
			->write('app/.gitignore', "/vendor\n/tmp\n")
			->write('app/composer.json', json_encode(
				['autoload' => ['files' => ['work.php']]] + json_decode($this->project->read('app/composer.json'), true),
			))
			->write('app/benchmarks/WorkBench.php', '<?php final class WorkBench { public function benchWork() { work(); } }');
		self::assertExitCode(0, $root->run(<<<'SH'
			git init -qb main
			for turns in 1000 1001 1002 2000 2001 2002; do
				echo "<?php function work() { for (\$i = 0; \$i < $turns; \$i++); }" >work.php
				test $turns != 1000 || composer dump-autoload
				git add . && git -c user.name=Test -c user.email=test@example.com commit -qm "Take $turns turns"
			done
			SH));

		$tally('replay HEAD~5..HEAD --filter=benchWork');
		$tally('run --output=tmp/results');
		self::assertStringContainsString('benchSort', $tally('report --format=json'));
		$tally('time --filter=benchSort --samples=5 --processes=1 --save=tmp/times.json');

		self::assertFileExists($this->project->path('home/.local/share/tally'));
		self::assertStringContainsString('benchWork', $tally('history'));
		$step = trim($root->run('git rev-parse --short=7 HEAD~2')->stdout);
		self::assertStringContainsString($step, $tally('history --drift', 1));
		$tally('graph --output=tmp/graph.html');
		self::assertStringContainsString('benchWork', $this->project->read('app/tmp/graph.html'));
		$said = $tally('history import tmp/results tmp/times.json');
		self::assertSame("Imported nothing. 4 results were there already.\n", $said);
		$tally('history export --output=tmp/all.jsonl');
		$tally('history import tmp/all.jsonl --history=tmp/copy');
		self::assertSame($this->project->read('app/tmp/all.jsonl'), $tally('history export --history=tmp/copy'));
		$tally('history prune --keep-last=1');
		self::assertSame(1 + 4, substr_count($tally('history export --format=csv'), "\n"));
	}

	public function testLoadsItsOwnServer(): void
	{
		$root = $this->installBranch();
		$load = 'php vendor/bin/tally load ' . implode(' ', self::BRIEFLY);

		$served = self::served($root->run("$load --io-delay=10ms"));

		self::assertSame(['static' => 1.1, 'json' => 1.1, 'db-read' => 1.1, 'io' => 1.1], $served);
		self::assertStringContainsString('db-read', $this->project->read('app/tmp/tally-load.html'));
		self::assertDirectoryDoesNotExist($this->project->path('home/.cache/tally/builds'));
		self::assertSame(['json' => 1.1], self::served($root->run("$load --filter=json", noexec: ['app'])));
	}

	public function testRatesTheMachineWithoutSysbenchAndFio(): void
	{
		$result = $this->installArchive()->run('php vendor/bin/tally machine --phase=100ms --io-delay=10ms --format=json');

		self::assertExitCode(1, $result);
		self::assertSame(
			['measured', 'unavailable', 'unavailable', 'skipped', 'measured', 'measured', 'measured'],
			array_column($result->json()['stages'], 'status'),
		);
		self::assertMatchesRegularExpression('~sudo apt-get install .*sysbench~', $result->stderr);
	}

	public function testLoadsOverTlsWithTheCertificatesOfEachDistribution(): void
	{
		$root = $this->installArchive();
		$nginx = new Nginx();
		$url = str_replace('127.0.0.1', 'localhost', "$nginx->tlsUrl/static.txt");
		$this->project->write('openssl.cnf', self::FOREIGN_OPENSSL);
		$load = function (string $file, string $certificates) use ($root, $url): Result {
			$this->project->run(['rm', '-rf', 'etc']);
			$this->project->run(['cp', '-a', Project::checkout('build/obj/release/root/etc'), 'etc']);
			$this->project->run(['rm', '-r', 'etc/ssl']);
			$this->project->write('etc/hosts', "127.0.0.1 localhost\n")->write($file, file_get_contents($certificates));
			$command = "OPENSSL_CONF=/mnt/openssl.cnf vendor/bin/tally load $url " . implode(' ', self::BRIEFLY);

			return $root->run($command, etc: 'etc', sharesNetwork: true);
		};

		$debian = 'etc/ssl/certs/ca-certificates.crt';
		foreach ([$debian, 'etc/pki/ca-trust/extracted/pem/tls-ca-bundle.pem', 'etc/ssl/ca-bundle.pem'] as $file) {
			self::assertEquals([2], array_values(self::served($load($file, $nginx->authority))), $file);
		}
		$usual = Project::checkout("build/obj/release/root/$debian");
		foreach ([$load($debian, $usual), $load('etc/elsewhere.pem', $nginx->authority)] as $refused) {
			self::assertExitCode(1, $refused);
			self::assertStringContainsString('certificate is not trusted', $refused->json()['routes'][0]['problem']);
		}
	}

	public function testTheGeneratorForAarch64LoadsOverTlsInAnEmulator(): void
	{
		$nginx = new Nginx();
		$this->project->run(['unzip', '-q', self::archive('tally')]);
		$emulator = 'qemu-aarch64-static -L /usr/aarch64-linux-gnu';
		$this->project->write(Part::Generator->output(), "#!/bin/sh\nexec $emulator codspeed/linux-aarch64/tally-load\n");

		$result = $this->project->run(
			[PHP_BINARY, 'bin/tally', 'load', "$nginx->tlsUrl/static.txt", "--ca-file=$nginx->authority", ...self::BRIEFLY],
		);

		self::assertEquals([2], array_values(self::served($result)));
	}

	public function testThePiePackageBuildsAloneAndServesThroughPhpIni(): void
	{
		$this->project->run(['unzip', '-q', self::archive('tally-hooks'), '-d', 'source']);
		$package = json_decode($this->project->read('source/composer.json'), true);
		self::assertSame(['php-ext', 'tally_hooks'], [$package['type'], $package['php-ext']['extension-name']]);
		$build = 'cd source && phpize && ./configure && make -j2 && make install INSTALL_ROOT="$PWD/../installed"';
		self::assertExitCode(0, $this->project->run(['sh', '-c', $build]));
		$root = $this->installArchive();
		unlink($this->project->path('app/vendor/tally/tally/' . Part::Hooks->output()));
		$this->project->write('ini/hooks.ini', 'extension=/mnt/installed' . PHP_EXTENSION_DIR . '/tally_hooks.so');

		$without = $root->run(self::COUNT);
		$with = $root->run('PHP_INI_SCAN_DIR=:/mnt/ini ' . self::COUNT);

		self::assertExitCode(2, $without);
		self::assertStringContainsString('apt-get install', $without->stderr);
		self::assertSame(['new', 'new'], array_column(self::cases($with), 'status'));
	}

	public function testTheArchiveHasAllThatABuildFromSourceNeeds(): void
	{
		$this->project->write('benchmarks/OneBench.php', '<?php final class OneBench { public function benchOne() {} }');
		$this->project->run(['unzip', '-q', self::archive('tally'), '-d', 'package']);
		$this->project->write('package/' . Part::Programs->output() . '/release.json', '{"glibc": "2.999", "id": "0"}');

		$result = $this->project->run([PHP_BINARY, 'package/bin/tally', 'run'], ['TALLY_CACHE_DIR' => 'cache']);

		self::assertExitCode(0, $result);
		self::assertStringContainsString('Tally builds its engine and orchestrator, and its extension', $result->stderr);

		$load = [PHP_BINARY, 'package/bin/tally', 'load', '--filter=json', ...self::BRIEFLY];
		$result = $this->project->run($load, ['TALLY_CACHE_DIR' => 'cache']);

		self::assertSame(['json' => 1.1], self::served($result));
		self::assertStringContainsString('Tally builds its load generator', $result->stderr);
	}

	public function testRefusesPartsThatUsersCouldNotRun(): void
	{
		$hooks = 'build/obj/release/parts/' . substr(Part::Hooks->output(), strlen('codspeed/'));
		$spoilers = [
			"echo 0 >$hooks.stamp" => 'from other sources',
			"cc -shared -o $hooks -Wl,--no-as-needed -luv" => "needs that library, which is not glibc's",
			"cc -shared -o $hooks -Wl,-rpath,/opt -lc" => 'is tied to this machine',
		];
		$tip = self::shell('git rev-parse release/1.x');
		foreach ($spoilers as $spoiler => $message) {
			self::shell("cp -R build/obj/release/parts build/obj/kept && $spoiler");
			$result = self::make('release-package');
			self::shell('rm -r build/obj/release/parts && mv build/obj/kept build/obj/release/parts');

			self::assertExitCode(2, $result);
			self::assertStringContainsString($message, $result->stderr);
		}
		self::assertExitCode(0, self::make('release-package'));
		self::assertSame($tip, self::shell('git rev-parse release/1.x'));
	}

	private static function make(string $arguments): Result
	{
		return self::$repository->run(
			['make', ...explode(' ', $arguments)],
			['RELEASE_DOWNLOADS' => Project::checkout('build/obj/release/downloads')],
		);
	}

	private static function shell(string $script): string
	{
		$result = self::$repository->run(['sh', '-c', $script]);
		self::assertExitCode(0, $result);

		return $result->stdout;
	}

	private static function archive(string $name): string
	{
		return glob(self::$repository->path("build/obj/release/dist/$name-[0-9]*.zip"))[0];
	}

	/**
	 * @return list<array<string, mixed>>
	 */
	private static function cases(Result $result): array
	{
		self::assertExitCode(0, $result);

		// The share of waiting is a time, which differs between runs.
		return array_map(static fn (array $case): array => ['waitingPercent' => 0] + $case, $result->json()['cases']);
	}

	/**
	 * @return array<string, float> the version of HTTP in which each route of a load test got its answers
	 */
	private static function served(Result $result): array
	{
		self::assertExitCode(0, $result);
		$phases = array_column($result->json()['routes'], 'steady', 'name');
		self::assertGreaterThan(0, min(array_column(array_column($phases, 'requests'), 'successes')));

		return array_map(static fn (array $phase): float => $phase['http'], $phases);
	}

	private function installArchive(): MinimalRoot
	{
		$this->project->write('archives/tally.zip', file_get_contents(self::archive('tally')));

		return $this->install('artifact /mnt/archives', 'tally/tally');
	}

	private function installBranch(): MinimalRoot
	{
		$this->project->run(['git', 'clone', '-q', '--bare', self::$repository->path(), 'tally.git']);

		return $this->install('vcs /mnt/tally.git', 'tally/tally:dev-release/1.x');
	}

	private function install(string $repository, string $requirement): MinimalRoot
	{
		$this->project
			->write('app/composer.json', '{"repositories": {"packagist.org": false}}')
			->write('app/benchmarks/WordsBench.php', self::BENCHMARK);
		$root = new MinimalRoot($this->project);
		$install = "composer config repositories.tally $repository; composer require --no-interaction --dev $requirement";
		self::assertExitCode(0, $root->run($install));

		return $root;
	}
}
