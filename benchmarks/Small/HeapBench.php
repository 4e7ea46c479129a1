<?php declare(strict_types = 1);

namespace Tally\Benchmarks\Small;

use SplMinHeap;
use Tally\Attribute\DataProvider;

final class HeapBench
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
	public function benchHeap(int $size): mixed
	{
		$heap = new SplMinHeap();
		for ($n = 0; $n < $size; $n++) {
			$heap->insert($n * 31 % 17);
		}

		return $heap->top();
	}
}
