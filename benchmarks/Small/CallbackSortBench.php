<?php declare(strict_types = 1);

namespace Tally\Benchmarks\Small;

use Tally\Attribute\DataProvider;

final class CallbackSortBench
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
	 * @return list<string>
	 */
	#[DataProvider('sizes')]
	public function benchCallbackSort(int $size): array
	{
		$names = array_map(dechex(...), range($size * 9, 9, -9));
		usort($names, static fn (string $a, string $b): int => strcmp(strrev($a), strrev($b)));

		return $names;
	}
}
