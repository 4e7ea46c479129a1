<?php declare(strict_types = 1);

namespace Tally\Benchmarks\Small;

use Tally\Attribute\DataProvider;

final class GeneratorBench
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
	public function benchGenerator(int $size): int
	{
		$squares = static function () use ($size): iterable {
			for ($n = 0; $n < $size; $n++) {
				yield $n * $n;
			}
		};

		return array_sum([...$squares()]);
	}
}
