<?php declare(strict_types = 1);

namespace Tally\Benchmarks\Small;

use Tally\Attribute\DataProvider;

final class SetOperationsBench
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
	 * @return array<int>
	 */
	#[DataProvider('sizes')]
	public function benchSetOperations(int $size): array
	{
		return array_diff(array_unique([...range(1, $size), ...range(5, $size)]), range(2, $size, 2));
	}
}
