<?php declare(strict_types = 1);

namespace Tally\Tests\Discovery;

final class InheritanceTest extends SuiteTestCase
{
	public function testEachClassRunsWhatItInheritsOnceWithItsOwnNumbers(): void
	{
		$this->writeCode('BaseBench.php', <<<'PHP'
			trait Extra {
				#[After] function end() { echo 'end'; }
				function benchTrait() { echo 'trait '; }
			}
			#[Warmup(1)] abstract class BaseBench {
				static function sets() { yield static::NAME => [static::NAME]; }
				#[Before] private function begin() { echo 'begin '; }
				#[DataProvider('sets')] function benchParent($name) { echo "$name "; }
			}
			PHP);
		$this->writeCode('ABench.php', <<<'PHP'
			require_once __DIR__ . '/BaseBench.php';
			#[ExpectedFor('a', '1M', method: 'benchParent'), Expected('2M', method: 'benchTrait')]
			class ABench extends BaseBench { use Extra; const NAME = 'a'; }
			PHP);
		$this->writeCode('BBench.php', <<<'PHP'
			require_once __DIR__ . '/BaseBench.php';
			#[Warmup(0), ExpectedFor('b', '3M', method: 'benchParent')]
			class BBench extends BaseBench { use Extra; const NAME = 'b'; #[Before] private function begin() { echo 'own '; } }
			PHP);

		$summarise = static fn (array $case): array => [$case['expected']['instructions'] ?? null, $case['output']];

		self::assertSame([
			'App\ABench::benchParent@a' => [1_000_000, 'begin a a end'],
			'App\ABench::benchTrait' => [2_000_000, 'begin trait trait end'],
			'App\BBench::benchParent@b' => [3_000_000, 'begin own b end'],
			'App\BBench::benchTrait' => [null, 'begin own trait end'],
		], array_map($summarise, $this->runCases(0, '--show-output')));
	}

	public function testAParentThatOnlyAnotherBenchmarkFileLoadsIsExplained(): void
	{
		$this->writeCode('ABench.php', 'trait Extra { function benchIt() {} } abstract class ABench { use Extra; }');
		$this->writeCode('BBench.php', 'class BBench extends ABench {}');
		$this->writeCode('CBench.php', 'class CBench { use Extra; }');

		$cases = $this->runCases(1);

		foreach (['B' => 'Class "App\ABench"', 'C' => 'Trait "App\Extra"'] as $letter => $missing) {
			self::assertStringContainsString(
				"$missing not found\nat {$letter}Bench.php:1\nA case loads only its own *Bench.php file, not the others.",
				$cases["App\\{$letter}Bench::benchIt"]['cause'],
			);
		}
	}

	public function testMistakesPointToTheDeclaringFile(): void
	{
		$this->writeCode('vendor/autoload.php', <<<'PHP'
			abstract class Base { static function benchParent() {} }
			trait Extra { protected function benchTrait() {} }
			PHP);
		$this->writeCode('ABench.php', 'class ABench extends Base { use Extra; }');
		$this->writeCode('BBench.php', 'class BBench extends Base {}');
		$this->writeCode('CBench.php', '#[Expected(1, method: "benchGone")] class CBench { function benchIt() {} }');

		$this->assertRefused(implode("\n", [
			'vendor/autoload.php:1: App\Base::benchParent(): A benchmark cannot be static. If this is a helper, rename it.',
			'vendor/autoload.php:2: App\ABench::benchTrait(): A benchmark must be public. If this is a helper, rename it.',
			'CBench.php:1: App\CBench: #[Expected] on a class must name one of its benchmarks with "method:", '
				. 'and it has no benchGone().',
		]), 'list');
	}
}
