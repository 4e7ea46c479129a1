<?php declare(strict_types = 1);

namespace Tally\Benchmarks\Input;

/**
 * The data sets of a workload: four of about 100M instructions, and one of a little over 1B.
 */
final readonly class Sizes
{
	/**
	 * @return iterable<string, array{int, int}> the size and the seed
	 */
	public static function of(int $library, int $long): iterable
	{
		foreach ([1, 2, 3, 4] as $seed) {
			yield "library-$seed" => [$library, $seed];
		}
		yield 'long' => [$long, 5];
	}
}
