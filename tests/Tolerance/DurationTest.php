<?php declare(strict_types = 1);

namespace Tally\Tests\Tolerance;

use PHPUnit\Framework\TestCase;
use Random\Engine\Mt19937;
use Random\Randomizer;
use Tally\Attribute\DurationTolerance;
use Tally\Metric;

final class DurationTest extends TestCase
{
	public function testEachRangeAllowsAtLeastWhatTheOneBelowEndsWith(): void
	{
		$policy = new DurationTolerance([1000 => 0.05, 0 => 0.4, 50 => 0.2], 6e6, 8e6, memory: 0.1);

		foreach ([0 => 20, 1 => 20, 50 => 20, 60 => 20, 500 => 100, 2000 => 200, 10_000 => 500] as $length => $allowed) {
			self::assertEqualsWithDelta($allowed * 6e6, $policy->allowedDifference(Metric::Instructions, $length * 6e6), 0.01);
			self::assertEqualsWithDelta($allowed * 8e6, $policy->allowedDifference(Metric::Cycles, $length * 8e6), 0.01);
		}
		self::assertSame(100.0, $policy->allowedDifference(Metric::Memory, 1000));
		self::assertSame(
			'instructions and cycles ±20 ms under 50 ms, ±20 % from 50 ms, ±5 % from 1000 ms; memory ±10 %',
			$policy->describe(),
		);
	}

	public function testASingleRangeIsAPlainShare(): void
	{
		$policy = new DurationTolerance([0 => 0.5], 1, 1, 0);

		self::assertSame(40.0, $policy->allowedDifference(Metric::Cycles, 80));
		self::assertSame('instructions and cycles ±50 %; memory ±0 %', $policy->describe());
	}

	public function testALongerBenchmarkIsNeverAllowedLess(): void
	{
		$random = new Randomizer(new Mt19937(1));
		for ($round = 0; $round < 100; $round++) {
			$ranges = [];
			foreach ([0, $random->getInt(1, 99), $random->getInt(1, 99), $random->getInt(1, 99)] as $start) {
				$ranges[$start] = $random->getInt(0, 100) / 100;
			}
			$policy = new DurationTolerance($ranges, 1, 1, 0);
			$sorted = $allowed = array_map(static fn (int $n) => $policy->allowedDifference(Metric::Cycles, $n), range(0, 120));
			sort($sorted);
			self::assertSame($sorted, $allowed);
		}
	}
}
