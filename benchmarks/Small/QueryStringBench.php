<?php declare(strict_types = 1);

namespace Tally\Benchmarks\Small;

use Tally\Attribute\DataProvider;

final class QueryStringBench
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
	 * @return array<mixed>
	 */
	#[DataProvider('sizes')]
	public function benchQueryString(int $size): array
	{
		parse_str(http_build_query(['ids' => range(1, $size), 'q' => 'a & b']), $parameters);

		return $parameters;
	}
}
