<?php declare(strict_types = 1);

namespace Tally\Benchmarks\Small;

use Tally\Attribute\DataProvider;

final class TrigonometryBench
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
	public function benchTrigonometry(int $size): float
	{
		$area = 0.0;
		for ($step = 0; $step < $size; $step++) {
			$area += sqrt(1 + sin($step / $size) ** 2) / $size;
		}

		return $area;
	}
}
