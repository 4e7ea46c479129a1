<?php declare(strict_types = 1);

namespace Tally\Benchmarks\Small;

use Tally\Attribute\DataProvider;

final class MultibyteBench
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
	public function benchMultibyte(int $size): string
	{
		return mb_strtoupper(mb_substr(str_repeat('žluťoučký kůň ', $size), 3));
	}
}
