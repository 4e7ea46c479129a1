<?php declare(strict_types = 1);

namespace Tally\Benchmarks\Small;

use Tally\Attribute\DataProvider;

final class FormatBench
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
	public function benchFormat(int $size): string
	{
		$lines = [];
		for ($n = 1; $n <= $size; $n++) {
			$lines[] = sprintf('%05d %8.2f %s', $n, $n / 7, number_format($n * 1234));
		}

		return implode("\n", $lines);
	}
}
