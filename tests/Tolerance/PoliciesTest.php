<?php declare(strict_types = 1);

namespace Tally\Tests\Tolerance;

use Tally\Tests\Discovery\SuiteTestCase;

final class PoliciesTest extends SuiteTestCase
{
	private const IMPORTS = 'use Tally\Attribute\{Constant, DurationTolerance, MetricTolerance, RelativeTolerance}; ';

	/** Its instances all read alike, so only what they hold tells them apart. */
	private const OWN_POLICY = <<<'PHP'
		#[\Attribute] class Fixed implements \Tally\TolerancePolicy {
			function __construct(private float|\Closure $amount) {}
			function allowedDifference(\Tally\Metric $metric, float $expected): float {
				return is_float($this->amount) ? $this->amount : ($this->amount)();
			}
			function describe(): string { return 'a fixed amount'; }
		}
		PHP;

	public function testTheNearestPolicyDecides(): void
	{
		$this->configure('->withTolerance(new Fixed(fn () => 1000))->withGrowthTolerance(new Fixed(fn () => 0))');
		$this->writeCode('vendor/autoload.php', self::IMPORTS . self::OWN_POLICY . <<<'PHP'
			#[RelativeTolerance(0.5)] abstract class Tight {}
			#[RelativeTolerance(1)] abstract class Loose extends Tight {}
			trait Grows {
				static function sizes() { return [[10], [20]]; }
				#[DataProvider('sizes'), Constant('n')] function benchGrows($n) { while ($n--); }
			}
			PHP);
		// An empty method takes no memory, so it is faster unless all that is expected may be missing.
		$this->writeCode('ABench.php', self::IMPORTS . <<<'PHP'
			class ABench {
				use Grows;
				#[Expected(memory: 1000)] function benchAtTheLimit() {}
				#[Expected(memory: 1001)] function benchBeyond() {}
				#[Expected(memory: 1001), Fixed(1001)] function benchOwn() {}
				#[Expected(memory: 1001), Fixed(5)] function benchOtherOwn() {}
			}
			PHP);
		$this->writeCode('BBench.php', self::IMPORTS . <<<'PHP'
			class BBench extends Loose {
				use Grows;
				#[Expected(memory: 5000)] function benchParent() {}
				#[Expected(memory: 5000), MetricTolerance(1, 1, memory: 0.9)] function benchMethod() {}
			}
			PHP);
		$this->writeCode('CBench.php', '#[Fixed(0)] class CBench extends Loose { #[Expected(memory: 8)] function benchIt() {} }');

		self::assertSame([
			'App\ABench::benchAtTheLimit' => 'unchanged',
			'App\ABench::benchBeyond' => 'faster',
			'App\ABench::benchOwn' => 'unchanged',
			'App\ABench::benchOtherOwn' => 'faster',
			'App\ABench::benchGrows@0' => 'unchanged',
			'App\ABench::benchGrows@1' => 'slower',
			'App\BBench::benchParent' => 'unchanged',
			'App\BBench::benchMethod' => 'faster',
			'App\BBench::benchGrows@0' => 'unchanged',
			'App\BBench::benchGrows@1' => 'unchanged',
			'App\CBench::benchIt' => 'faster',
		], array_column($this->runCases(1), 'status', 'id'));
	}

	public function testAPolicyThatAllowsNoNumberStopsTheRun(): void
	{
		$this->writeCode('ABench.php', self::OWN_POLICY . 'class ABench { #[Expected(1), Fixed(NAN)] function benchIt() {} }');

		$result = $this->project->tally(['run']);

		self::assertExitCode(2, $result);
		self::assertSame("App\\Fixed::allowedDifference() returned NAN. It must be 0 or more.\n", $result->stderr);
	}

	public function testMistakes(): void
	{
		$ranges = '#[DurationTolerance]: tolerances takes shares keyed by milliseconds from 0, like [0 => 0.5, 100 => 0.25].';
		$mistakes = [
			'RelativeTolerance(-1)' => '#[RelativeTolerance]: share must be 0 or more, such as 0.05 for ±5 %, not -1.',
			'RelativeTolerance(1), Fixed(1)' => '#[RelativeTolerance] and #[Fixed] contradict each other. Keep one.',
			'DurationTolerance([], 1, 1, 0)' => $ranges,
			'DurationTolerance([5 => 0.1], 1, 1, 0)' => $ranges,
			'DurationTolerance([0 => "5 %"], 1, 1, 0)' => $ranges,
			'DurationTolerance([0 => 1], 1, 0, 0)' => '#[DurationTolerance]: cyclesPerMillisecond must be above 0, not 0.',
			'TeamTolerance' => '#[TeamTolerance] means App\TeamTolerance here, which does not exist.',
			'Almost' => '#[Almost] must implement Tally\TolerancePolicy.',
		];
		$this->writeCode('vendor/autoload.php', self::OWN_POLICY . 'class Almost { function allowedDifference() {} }');
		$methods = '';
		$lines = [];
		foreach (array_keys($mistakes) as $number => $attributes) {
			$methods .= "#[$attributes] function bench$number() {} ";
			$lines[] = "ABench.php:1: App\\ABench::bench$number(): $mistakes[$attributes]";
		}
		$this->writeCode('ABench.php', self::IMPORTS . "class ABench { $methods}");

		$this->assertRefused(implode("\n", $lines), 'list');
	}

	private function configure(string $calls): void
	{
		$this->writeCode('tally.php', "return Configuration::create()$calls;");
	}
}
