<?php declare(strict_types = 1);

namespace Tally\Benchmarks\Small;

use Tally\Attribute\DataProvider;

final class RecursionBench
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
	public function benchRecursion(int $size): int
	{
		return $size < 2 ? 1 : $this->benchRecursion($size >> 1) + $this->benchRecursion($size - ($size >> 1));
	}
}
