<?php declare(strict_types = 1);

namespace Tally\Tests\Limits;

use Tally\Tests\Support\Run;
use Tally\Tests\Support\TestCase;

/**
 * Only "make soak" runs this: it takes many minutes, so its name is not that of a test.
 */
final class Soak extends TestCase
{
	private const DATA_SETS = 25;

	public function testTwentyThousandCasesInOneGo(): void
	{
		$this->writeClasses(200, self::DATA_SETS);
		$all = $this->numbers('--verify');
		self::assertCount(20_000, $all);

		$alone = $this->numbers('--jobs=1', '--filter=/@17$/');
		self::assertCount(800, $alone);
		self::assertSame(array_intersect_key($all, $alone), $alone);
	}

	public function testOneHundredRunsBesideABusyCore(): void
	{
		$this->writeClasses(1, 3);
		$first = $this->numbers();
		self::assertCount(12, $first);

		$churn = 'while (posix_getppid() === ' . getmypid() . ') { md5(str_repeat("x", 32 << 20)); }';
		$busy = new Run([PHP_BINARY, '-r', $churn], $this->project->path());
		for ($run = 1; $run <= 100; $run++) {
			self::assertSame($first, $this->numbers('--jobs=' . (1 + $run % 2)), "Run $run differs.");
		}
		self::assertTrue($busy->isRunning());
	}

	/**
	 * Each has four benchmarks.
	 */
	private function writeClasses(int $classes, int $dataSets): void
	{
		for ($class = 1; $class <= $classes; $class++) {
			$this->project->write("benchmarks/Number{$class}Bench.php", <<<PHP
				<?php
				use Tally\Attribute\DataProvider;

				final class Number{$class}Bench
				{
					static function sizes() { for (\$i = 1; \$i <= $dataSets; \$i++) yield \$i => [range(\$i * 4 + $class, 1)]; }

					#[DataProvider('sizes')] function benchSort(\$list) { shuffle(\$list); sort(\$list); }
					#[DataProvider('sizes')] function benchJson(\$list) { return json_decode(json_encode(\$list)); }
					#[DataProvider('sizes')] function benchMatch(\$list) { return preg_grep('~1\d~', \$list); }
					#[DataProvider('sizes')] function benchCast(\$list) { return array_map(fn (\$n) => (object) [\$n], \$list); }
				}
				PHP);
		}
	}

	/**
	 * @return array<string, array<string, int>> by ID, of a run that measured every case
	 */
	private function numbers(string ...$options): array
	{
		$run = $this->project->start(['run', '--format=json', ...$options]);
		// Waiting for the result would give up after three minutes.
		while ($run->isRunning()) {
			usleep(20_000);
		}
		$result = $run->wait();
		$cases = $result->json()['cases'];
		self::assertSame([], array_column($cases, 'cause', 'id'));
		self::assertSame([0, ''], [$result->exitCode, $result->stderr]);
		$numbers = array_column($cases, 'measured', 'id');
		self::assertGreaterThan(0, min(array_column($numbers, 'instructions')));

		return $numbers;
	}
}
