<?php declare(strict_types = 1);

namespace Tally\Benchmarks\Small;

use Tally\Attribute\DataProvider;

final class MatchBench
{
	/**
	 * @return iterable<string, array{int}>
	 */
	public static function sizes(): iterable
	{
		foreach (range(10, 100, 10) as $size) {
			yield "size-$size" => [$size];
		}
	}

	#[DataProvider('sizes')]
	public function benchMatch(int $size): int|false
	{
		return preg_match_all('~(?<key>[a-z]+)=(?<value>\d+)~', str_repeat('width=640; height=480; ', $size));
	}
}
