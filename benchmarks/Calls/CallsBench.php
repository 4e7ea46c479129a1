<?php declare(strict_types = 1);

namespace Tally\Benchmarks\Calls;

/**
 * The most calls for each instruction, and so the most work for a profile.
 */
final class CallsBench
{
	public function benchCalls(): int
	{
		$count = 0;
		while ($count < 10_000_000) {
			$count = self::next($count);
		}

		return $count;
	}

	private static function next(int $number): int
	{
		return $number + 1;
	}
}
