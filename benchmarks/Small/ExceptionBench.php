<?php declare(strict_types = 1);

namespace Tally\Benchmarks\Small;

use RangeException;
use Tally\Attribute\DataProvider;

final class ExceptionBench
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
	public function benchException(int $size): int
	{
		$length = 0;
		for ($n = 0; $n < $size; $n++) {
			try {
				throw new RangeException("Row $n is out of range.");
			} catch (RangeException $exception) {
				$length += strlen($exception->getMessage());
			}
		}

		return $length;
	}
}
