<?php declare(strict_types = 1);

namespace Tally\Benchmarks\Small;

use DateTimeImmutable;
use Tally\Attribute\DataProvider;

final class DateBench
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
	public function benchDate(int $size): string
	{
		$date = new DateTimeImmutable('2020-02-29 12:00 UTC');

		return $date->modify("+$size weekdays")->format(DATE_ATOM);
	}
}
