<?php declare(strict_types = 1);

namespace Tally\Benchmarks\Small;

use Tally\Attribute\DataProvider;

final class JsonBench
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
	public function benchJson(int $size): mixed
	{
		$rows = array_fill(0, $size, ['id' => 7, 'name' => 'lantern', 'price' => 12.5]);

		return json_decode(json_encode($rows, JSON_THROW_ON_ERROR), true);
	}
}
