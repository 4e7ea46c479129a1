<?php declare(strict_types = 1);

namespace Tally\Benchmarks\Small;

use Tally\Attribute\DataProvider;

final class SortBench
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

	/**
	 * @return list<int>
	 */
	#[DataProvider('sizes')]
	public function benchSort(int $size): array
	{
		$numbers = array_map(static fn (int $n): int => $n * 7919 % 101, range(1, $size));
		sort($numbers);

		return $numbers;
	}
}
