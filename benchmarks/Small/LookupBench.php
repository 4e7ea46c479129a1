<?php declare(strict_types = 1);

namespace Tally\Benchmarks\Small;

use Tally\Attribute\DataProvider;

final class LookupBench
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
	public function benchLookup(int $size): int
	{
		$seen = [];
		for ($n = 0; $n < $size; $n++) {
			$seen['key' . $n * $n % 37] = $n;
		}

		return count($seen);
	}
}
