<?php declare(strict_types = 1);

namespace Tally\Benchmarks\Workloads;

use Tally\Attribute\DataProvider;
use Tally\Benchmarks\Input\Sizes;

/**
 * Integer arithmetic, branches and calls: the interpreter and nothing else.
 */
final class LoopsBench
{
	/**
	 * @return iterable<string, array{int, int}>
	 */
	public static function sizes(): iterable
	{
		return Sizes::of(library: 6400, long: 56000);
	}

	#[DataProvider('sizes')]
	public function benchCollatz(int $count, int $seed): int
	{
		$longest = 0;
		for ($start = $seed; $start < $seed + $count; $start++) {
			$longest = max($longest, self::steps($start));
		}

		return $longest;
	}

	private static function steps(int $number): int
	{
		for ($steps = 0; $number !== 1; $steps++) {
			$number = $number % 2 === 0 ? $number >> 1 : 3 * $number + 1;
		}

		return $steps;
	}
}
