<?php declare(strict_types = 1);

namespace Tally\Tests\Discovery;

final class FilesTest extends SuiteTestCase
{
	public function testEachCaseIsListedOnceHoweverItIsReached(): void
	{
		$this->writeBenchmark('a/ABench.php');
		$this->writeBenchmark('b/deep/BBench.php');
		$this->writeCode('shared.php', 'class CBench { function benchIt() {} }');
		symlink('..', $this->project->path('a/loop'));
		symlink('../a/ABench.php', $this->project->path('b/ABench.php'));
		symlink('../shared.php', $this->project->path('a/CBench.php'));
		symlink('../shared.php', $this->project->path('b/CBench.php'));

		$ids = ['App\ABench::benchIt', 'App\CBench::benchIt', 'App\BBench::benchIt'];
		$this->assertListed($ids);
		$this->assertListed($ids, 'b', 'a', './a/', 'b/CBench.php', $this->project->path('a/ABench.php'));
	}

	public function testDependenciesAndHiddenFilesAreSearchedOnlyWhenNamed(): void
	{
		foreach (['ABench', 'vendor/x/VBench', 'node_modules/NBench', '.git/GBench', '._ABench'] as $name) {
			$this->writeBenchmark("$name.php");
		}

		$this->assertListed(['App\ABench::benchIt']);
		$this->assertListed(['App\VBench::benchIt'], 'vendor');
	}

	public function testTheBenchmarksFolderIsTheDefault(): void
	{
		$this->writeBenchmark('benchmarks/ABench.php');
		$this->writeBenchmark('src/WorkBench.php');

		$this->assertListed(['App\ABench::benchIt']);
	}

	public function testOnlyTheClassNamedLikeTheFileCounts(): void
	{
		$this->project->write('ABench.php', <<<'PHP'
			<?php
			// namespace Wrong; class ABench
			namespace Helpers { enum Kind { case One; } class OtherBench { function benchNo() {} } }
			namespace /* really */ App\Deep {
				$name = \Helpers\OtherBench::class;
				$object = new class { function benchNo() {} };
				class ABench { #[\Unknown] function benchYes() {} function helper() {} }
			}
			namespace { class ABench { function benchGlobal() {} } }
			PHP);

		$this->assertListed(['ABench::benchGlobal', 'App\Deep\ABench::benchYes']);
	}

	public function testFilesAsOtherEditorsSaveThem(): void
	{
		$this->project->write('ABench.php', "<?php\r\nnamespace App;\r\nclass ABench { function benchIt() {} }\r\n?>\r\n\r\n");
		$this->project->write('BBench.php', "\u{FEFF}<?php // caf\xE9\nclass BBench { function benchIt() {} }");
		$this->project->write('tally.php', "\u{FEFF}<?php\r\nreturn Tally\\Configuration::create();\r\n");

		$this->assertListed(['App\ABench::benchIt', 'BBench::benchIt']);
	}

	public function testAByteOrderMarkThatPhpRefusesIsNamed(): void
	{
		$this->project->write('ABench.php', "\u{FEFF}<?php declare(strict_types = 1);");

		$this->assertRefused(
			'ABench.php:1: strict_types declaration must be the very first statement in the script. '
				. 'Nothing may come before "<?php", not even a byte order mark.',
			'list',
		);
	}

	public function testEveryFileThatCannotBeLoadedIsNamed(): void
	{
		$this->writeCode('ABench.php', "\nclass ABench {");
		$this->writeCode('BBench.php', 'class Other {}');
		$this->writeCode('CBench.php', "\nclass CBench extends Missing {}");
		$this->writeCode('DBench.php', "\n\nthrow new \\Exception('no');");
		$this->writeCode('EBench.php', 'echo "bye"; exit(0);');

		$this->assertRefused(implode("\n", [
			"ABench.php:2: Unclosed '{'",
			'BBench.php:1: The file must declare a class named like it, BBench.',
			'CBench.php:2: Class "App\Missing" not found. '
				. "Make it known to Composer's autoloader, or load it in the file of withBootstrap().",
			'DBench.php:3: Threw Exception: no',
			'EBench.php: Loading the file exited with code 0. It printed:',
			'bye',
		]), 'list');
	}

	public function testTwoFilesDeclareOneClass(): void
	{
		$this->writeBenchmark('a/ABench.php');
		$this->writeBenchmark('b/ABench.php');

		$result = $this->project->tally(['run']);

		self::assertExitCode(2, $result);
		self::assertSame('', $result->stdout);
		// The rest of the sentence depends on PHP's version.
		self::assertMatchesRegularExpression('~^b/ABench.php:1: Cannot (re)?declare class App\\\\ABench.*\n$~D', $result->stderr);
	}

	public function testPathsWithoutBenchmarks(): void
	{
		$this->writeBenchmark('a/ABench.php');
		$this->writeCode('b/BBench.php', 'abstract class BBench { function benchIt() {} }');
		$this->writeCode('helper.php', '');

		$this->assertRefused('Cannot read missing: No such file or directory.', 'list', 'missing');
		$this->assertRefused('helper.php is not a benchmark: its name must end with Bench.php.', 'list', 'helper.php');
		$this->assertRefused(
			'There are no benchmarks in b. A benchmark is a public method like benchSort() of a class like SortBench, '
				. 'in the file SortBench.php.',
			'list',
			'a',
			'b',
		);
	}
}
