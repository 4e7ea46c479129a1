<?php declare(strict_types = 1);

namespace Tally\Tests\Accept;

use PHPUnit\Framework\Attributes\TestWith;

final class AttributesTest extends AcceptTestCase
{
	private const SETS = 'static function sets() { return ["a" => [], "b" => []]; }';

	private const SIZES = 'static function sizes() { return [10 => [10], 20 => [20], 80 => [80]]; }';

	public function testTheSummaryNamesWhatWasAccepted(): void
	{
		$this->writeCode('ABench.php', 'class ABench { ' . self::SETS . self::SIZES . '
			#[Expected(1)] function benchSlow() {}
			#[Expected("1M")] function benchFast() {}
			#[DataProvider("sets"), ExpectedFor("a", 1500), ExpectedFor("gone", 1)] function benchSets() {}
			#[DataProvider("sizes"), \Tally\Attribute\Linear("n")] function benchPower2($n) {}
		}');
		$this->writeResults();

		self::assertSame(<<<'TEXT'
			slower  App\ABench::benchSlow
			faster  App\ABench::benchFast
			stale   App\ABench::benchSets@gone
			new     App\ABench::benchSets@b
			slower  App\ABench::benchPower2: O(n) to O(n^2)

			Accepted the numbers of 3 cases.
			Accepted the complexity class of 1 benchmark.
			Removed the numbers of 1 data set that no longer exists.
			Recorded the environment in tally.lock.

			TEXT, $this->accept()->stdout);
	}

	public function testEachEnvironmentHasItsOwnNumbers(): void
	{
		$others = "#[Expected(1500)] #[Expected(on: 'old', cycles: 1)]";
		$this->writeCode('ABench.php', "class ABench { $others function benchIt() {} }");
		$this->writeResults('php-8.4');

		self::assertStringStartsWith("new     App\\ABench::benchIt\n", $this->accept('--on=php-8.4')->stdout);

		$this->assertWritten("$others #[Expected(on: 'php-8.4', " . self::NUMBERS . ')] function');
		self::assertExitCode(0, $this->project->tally(['compare', 'results', '--strict', '--on=php-8.4']));
	}

	public function testMetricsThatWereNotMeasuredStay(): void
	{
		$this->writeCode('ABench.php', "abstract class Base { #[Expected(1, memory: '7 b')] function benchInherited() {} }
			class ABench extends Base {
				#[Expected('1', '2', '3')] function benchAll() {}
				#[Expected(memory: '3')] function benchOther() {}
			}");
		$this->writeResults(metrics: ['instructions']);

		$this->accept();

		$this->assertWritten("#[Expected(method: 'benchInherited', instructions: '1.500K', memory: '7 b')]");
		$this->assertWritten("#[Expected('1.500K', '2', '3')]");
		$this->assertWritten("#[Expected(memory: '3', instructions: '1.500K')]");
	}

	public function testNamedArguments(): void
	{
		$this->writeCode('tally.php', 'return Configuration::create()->withNamedArguments(true);');
		$this->writeCode('ABench.php', 'class ABench { ' . self::SETS . "
			#[DataProvider('sets')] #[ExpectedFor('a', cycles: 1)] function benchIt() {} }");
		$this->writeResults();

		$this->accept();

		$this->assertWritten("#[ExpectedFor(dataSet: 'a', cycles: '2.500M')]");
		$this->assertWritten("#[ExpectedFor(dataSet: 'b', " . self::NUMBERS . ')]');
	}

	#[TestWith(['Power2Bench', 'Power3Bench', 'Polynomial("n", degree: 3)'])]
	#[TestWith(['Power0Bench', 'Power1Bench', 'Linear("n")'])]
	#[TestWith(['Power0Bench', 'Power0TooBench', 'Constant("n")'])]
	public function testASharedPresetBoundsEveryClass(string $one, string $other, string $preset): void
	{
		$trait = '<?php trait Shared { ' . self::SIZES . "\n#[Tally\\Attribute\\DataProvider('sizes'), %s]
			function benchIt(\$n) {} }";
		$files = ['Shared.php' => sprintf($trait, '\Tally\Attribute\Linear("n")')];
		foreach ([$one, $other] as $class) {
			$files["$class.php"] = "<?php require_once __DIR__ . '/Shared.php'; class $class { use Shared; }";
		}

		self::assertSame(['Shared.php' => sprintf($trait, "\\Tally\\Attribute\\$preset")] + $files, $this->acceptFiles($files));
	}

	#[TestWith(['ExpectedFor(self::A, 1)', 'The name of the data set'])]
	#[TestWith(['ExpectedFor("a" . "", 1)', 'The name of the data set'])]
	#[TestWith(['ExpectedFor("a", on: self::A)', '"on:"'])]
	public function testWhatAcceptCouldNotFindStopsARunBeforeCounting(string $attribute, string $culprit): void
	{
		$this->writeCode('ABench.php', 'class ABench { const A = "a"; ' . self::SETS . "
			#[$attribute]
			#[DataProvider('sets')] function benchIt() {} }");

		$this->assertRefused(
			"ABench.php:2: App\\ABench::benchIt(): $culprit in #[ExpectedFor] must be a string literal, "
				. 'so that "tally accept" can find it.',
			'run',
		);
	}

	private function assertWritten(string $code): void
	{
		self::assertStringContainsString($code, $this->project->read('ABench.php'));
	}
}
