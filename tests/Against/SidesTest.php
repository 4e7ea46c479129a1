<?php declare(strict_types = 1);

namespace Tally\Tests\Against;

use PHPUnit\Framework\Attributes\Group;

/**
 * Which files each side gets, and what becomes of a case that fails on one.
 */
final class SidesTest extends AgainstTestCase
{
	private const SNAPSHOT = 'find . -printf "%p %y %s %T@ %C@\n" | sort';

	public function testCleanTreeIsIdenticalAndStaysUntouched(): void
	{
		$this->commit([
			'.gitignore' => ".env\n/generated\n",
			'.gitattributes' => "/src export-ignore\n*.txt text eol=crlf\n",
			'src/work.php' => self::looping('%s', 100),
			'src/lines.txt' => "one\r\ntwo\r\n",
			'log' => '',
			'benchmarks/SameBench.php' => self::benchmark('SameBench', [
				'Require' => 'require __DIR__ . "/../src/work.php";',
				'Relative' => 'require "src/work.php"; return file("src/lines.txt");',
				'Path' => 'for ($i = crc32(__FILE__) % 1000; $i; $i--);',
				'Time' => 'for ($i = filemtime("src/work.php") % 1000; $i; $i--);',
				'Ignored' => 'require "generated/code.php"; return parse_ini_file(".env")["A"] ?? throw new Exception();',
				'Writes' => 'file_put_contents("log", "x", FILE_APPEND); file_put_contents("made", "x", FILE_APPEND);'
					. ' for ($i = 100 * (filesize("log") + filesize("made")); $i; $i--);',
			]),
		]);
		$this->write(['.env' => 'A=1', 'generated/code.php' => '<?php', 'log' => 'stashed']);
		$this->shell('git stash -q; touch -d 2020-01-01 src/work.php; git config core.splitIndex true');
		foreach (['post-checkout', 'post-index-change', 'reference-transaction'] as $hook) {
			$this->write([".git/hooks/$hook" => "#!/bin/sh\ntouch {$this->project->path('hooked')}\n"]);
			chmod($this->project->path(".git/hooks/$hook"), 0755);
		}
		$before = $this->shell(self::SNAPSHOT);

		// As in a hook of git's.
		$variables = ['GIT_INDEX_FILE' => '.git/index', 'GIT_DIR' => '.git'];
		$result = $this->tally(['run', '--against=HEAD', '--format=json'], $variables);

		self::assertIdentical($result);
		self::assertCount(6, self::cases($result));
		self::assertSame($before, $this->shell(self::SNAPSHOT));
		self::assertSame($this->shell('git rev-parse HEAD'), $result->json()['against']);
	}

	public function testOldSideIsTheCommitsHoweverItIsLoaded(): void
	{
		$root = $this->project->path();
		$sources = static fn (int $rounds): array => [
			'src/work.php' => self::looping('%s', $rounds),
			'src/rounds.txt' => (string) $rounds,
			'src/WorkBench.php' => self::looping('class WorkBench { static function run() { %s } }', $rounds),
			'vendor/by-hand.php' => self::looping('%s', $rounds),
			'benchmarks/bootstrap.php' => self::looping('function booted() { %s }', $rounds),
			'benchmarks/helper.php' => self::looping('%s', $rounds),
			'src/BaseBench.php' => self::looping('abstract class BaseBench { function help() { %s } }', $rounds),
			'src/AmongBench.php' => self::looping(
				'require_once __DIR__ . "/BaseBench.php"; class AmongBench extends BaseBench {'
				. ' function benchAmongOwn() { %s $this->help(); } function benchAmong() { require __DIR__ . "/work.php"; } }',
				$rounds,
			),
		];
		$compiling = static fn (string $folder): string
			=> "is_file(\$file = $folder . '/compiled.php') || copy('src/work.php', \$file); require \$file;";
		$this->shell("mkdir benchmarks; ln -s '$root/src' absolute; ln -s ../src benchmarks/relative");
		$this->commit(['.gitignore' => "/var\n/temp\n", 'src/gone.php' => self::looping('%s', 9000)] + $sources(1000));
		unlink("$root/src/gone.php");
		$this->write($sources(3000) + [
			'tally.php' => "<?php return Tally\\Configuration::create()->withPaths(['benchmarks', 'src'])"
				. '->withEnvironmentVariables([])'
				. "->withBootstrap('$root/benchmarks/bootstrap.php')->withIniEntries(['include_path=$root/src']);",
			'var/cache/compiled.php' => self::looping('%s', 3000),
			'temp/compiled.php' => self::looping('%s', 3000),
			'temp/data.txt' => '',
			'benchmarks/ScratchBench.php' => '<?php class ScratchBench {'
				. ' function __construct(private Tally\ScratchDirectory $own) {}'
				. " function benchScratch() { {$compiling('$this->own->path()')} } }",
			'src/untracked.php' => self::looping('%s', 3000),
			'benchmarks/LoadBench.php' => self::benchmark('LoadBench', [
				'Directory' => 'require __DIR__ . "/../src/work.php";',
				'Relative' => 'require "./src/work.php";',
				'IncludePath' => 'require "work.php";',
				'AbsoluteLink' => 'require "./absolute/work.php";',
				'RelativeLink' => 'require __DIR__ . "/relative/work.php";',
				'Data' => 'for ($i = (int) file_get_contents("src/rounds.txt"); $i; $i--);',
				'Product' => 'require "./src/WorkBench.php"; WorkBench::run();',
				'Bootstrap' => 'booted();',
				'Vendor' => 'require "./vendor/by-hand.php";',
				'Cache' => $compiling('"./var/cache"'),
				'Temp' => 'file("temp/data.txt");' . $compiling('"./temp"'),
				'SystemTemp' => $compiling('sys_get_temp_dir()'),
				'Untracked' => 'is_file("src/untracked.php") && require "./src/untracked.php";',
				'Deleted' => 'is_file("src/gone.php") && require "./src/gone.php";',
				'Helper' => 'require __DIR__ . "/helper.php";',
				'Fixed' => "require '$root/src/work.php';",
				'FixedData' => "return file_get_contents('$root/src/rounds.txt');",
			]),
		]);

		$result = $this->against('main');

		self::assertExitCode(1, $result);
		$slower = 'Directory Relative IncludePath AbsoluteLink RelativeLink Data Product Bootstrap Vendor Untracked Among'
			. ' Cache Temp SystemTemp Scratch';
		self::assertStatuses(array_fill_keys(explode(' ', $slower), 'slower') + [
			'Deleted' => 'faster',
			'Helper' => 'unchanged',
			'AmongOwn' => 'unchanged',
			'Fixed' => 'not-measured',
			'FixedData' => 'not-measured',
		], $result);
		self::assertStringContainsString("At main: It used today's src/work.php", self::cases($result)['Fixed']['cause']);
	}

	public function testOnlyMissingSymbolMakesCaseNew(): void
	{
		$this->commit(['lib.php' => <<<'PHP'
			<?php
			class Old {} enum Suit {}
			function same() {} function fixed() { typo(); } function args($a) {} function quits() { exit; }
			function pretends() { throw new Exception('Class "Added" not found'); } function breaks() {}
			function make($class) { return new $class(); } function misses() { (new Old())->fixed(); }
			function forgets() { require './Added.php'; }
			PHP,
			'unloaded.php' => "<?php\nfinal class Unloaded\n{\n\tfunction added() {}\n}\nfunction unloaded() {}",
			'spaced.php' => '<?php namespace Other; class Spaced extends \Old {} interface Marker {} // class Added is due',
		]);
		$new = [
			'Class' => 'new Added();',
			'Interface' => 'new class implements Marker {};',
			'Trait' => 'new class { use Mixin; };',
			'Function' => 'added();',
			'Method' => '(new Old())->added();',
			'Constant' => 'return ADDED;',
			'ClassConstant' => 'return Old::ADDED;',
			'EnumCase' => 'return Suit::Hearts;',
			'ByName' => 'make(Added::class);',
			'Autoloaded' => 'new Autoloaded();',
		];
		$failing = [
			'OwnFault' => 'fixed();',
			'OwnMethod' => 'misses(); return "fixed";',
			'Arguments' => 'args();',
			'Exit' => 'quits();',
			'Pretends' => 'pretends();',
			'File' => 'require "./added.php";',
			'Today' => 'breaks();',
			'UnloadedClass' => 'new Unloaded();',
			'UnloadedFunction' => 'unloaded();',
			'UnloadedInNamespace' => 'new Other\Spaced();',
			'Forgotten' => 'forgets(); new Added();',
			'Both' => 'new Nowhere();',
		];
		$this->write([
			'lib.php' => <<<'PHP'
				<?php
				class Old { const ADDED = 1; function added() {} } enum Suit { case Hearts; }
				class Added {} interface Marker {} trait Mixin {} function added() {} const ADDED = 1;
				function same() {} function fixed() {} function args() {} function quits() {}
				function pretends() {} function breaks() { throw new Exception('broken'); }
				function make($class) { return new $class(); } function misses() {}
				function forgets() {} require './unloaded.php'; require './spaced.php';
				PHP,
			'added.php' => '<?php',
			'tally.php' => "<?php return Tally\\Configuration::create()->withBootstrap('boot.php');",
			'Autoloaded.php' => '<?php class Autoloaded {}',
			'boot.php' => '<?php require "./lib.php";'
				. ' spl_autoload_register(fn ($c) => $c === "Autoloaded" && require "./$c.php");',
			'benchmarks/NewBench.php' => self::benchmark('NewBench', $new + ['Same' => 'for ($i = 0; $i < 500; $i++) same();']),
			'benchmarks/FailingBench.php' => self::benchmark('FailingBench', $failing),
		]);

		$result = $this->against('HEAD');

		self::assertStatuses(
			array_fill_keys(array_keys($new), 'new') + array_fill_keys(array_keys($failing), 'not-measured')
			+ ['Same' => 'unchanged'],
			$result,
		);
		$cases = self::cases($result);
		self::assertSame("At HEAD: Threw Error: Call to undefined function typo()\nat ./lib.php:3", $cases['OwnFault']['cause']);
		self::assertStringContainsString('The commit has no added.php.', $cases['File']['cause']);
		self::assertStringContainsString('The commit declares it in unloaded.php,', $cases['UnloadedClass']['cause']);
		self::assertStringStartsWith('Threw Exception: broken', $cases['Today']['cause']);

		$some = ['--filter=benchFunction', '--filter=benchSame'];
		self::assertExitCode(0, $this->against('HEAD', ...$some));
		self::assertExitCode(1, $this->against('HEAD', '--strict', ...$some));
		$nothing = $this->against('HEAD', $some[0]);
		self::assertExitCode(1, $nothing);
		self::assertSame(['No case was measured both at HEAD and today, so nothing was compared.'], $nothing->json()['problems']);
	}

	public function testReportExplainsAndIgnoresCommittedNumbers(): void
	{
		$library = static fn (int $rounds): string => self::looping(
			"function heavy() { for (\$i = 0; \$i < 20000; \$i++); }\nfunction grown() { %s }",
			$rounds,
		);
		$this->commit([
			'lib.php' => $library(100),
			'tally.lock' => 'damaged',
			'benchmarks/ReportBench.php' => <<<'PHP'
				<?php
				use Tally\Attribute\{Constant, DataProvider, Expected, RelativeTolerance};
				require_once __DIR__ . '/../lib.php';
				class ReportBench
				{
					#[Expected(instructions: '900M')]
					function benchPlain() { heavy(); grown(); }
					#[RelativeTolerance(0.5)]
					function benchTolerant() { heavy(); grown(); }
					#[Constant('n'), DataProvider('sizes')]
					function benchGrowth(int $n) { heavy(); grown(); }
					static function sizes() { return ['small' => [1], 'large' => [2]]; }
				}
				PHP,
		], 'Start');
		$this->write(['lib.php' => $library(1500)]);

		$result = $this->tally(['run', '--against=main', '--filter=Plain', '--filter=Tolerant', '--filter=large']);

		self::assertExitCode(1, $result);
		self::assertStringContainsString('Benchmarks failed: 2 slower, 1 unchanged', $result->stdout);
		self::assertMatchesRegularExpression('~^Compared with: main \(\w+ Start\)$~m', $result->stdout);
		self::assertSame(2, preg_match_all('~grew most, in instructions:\n +1\. grown  lib.php:3$~m', $result->stdout));
		self::assertStringContainsString('run --against=main --filter=', $result->stdout);
		self::assertStringNotContainsStringIgnoringCase('accept', $result->stdout);
	}

	#[Group('slow')]
	public function testPreloadedCodeIsEachSidesOwn(): void
	{
		if (!extension_loaded('Zend OPcache')) {
			self::markTestSkipped('This PHP has no opcache.');
		}
		$user = $this->shell('id -un');
		$this->commit([
			'preload.php' => self::looping('function preloaded() { %s }', 1000),
			'tally.php' => '<?php return Tally\Configuration::create()->withIniEntries(["opcache.enable_cli=1",'
				. " 'opcache.preload_user=$user', 'opcache.preload=' . __DIR__ . '/preload.php']);",
			'benchmarks/PreloadBench.php' => self::benchmark('PreloadBench', ['Preloaded' => 'preloaded();']),
		]);
		$this->write(['preload.php' => self::looping('function preloaded() { %s }', 3000)]);

		self::assertStatuses(['Preloaded' => 'slower'], $this->against('HEAD'));
	}
}
