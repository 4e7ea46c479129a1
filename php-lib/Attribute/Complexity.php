<?php declare(strict_types = 1);

namespace Tally\Attribute;

use Attribute;

/**
 * Bounds how the instructions grow from the smallest data set to the others. It replaces expected numbers.
 */
#[Attribute(Attribute::TARGET_METHOD)]
readonly class Complexity
{
	/**
	 * @param string $size an expression of the benchmark's parameters, like "order.items"
	 * @param string $formula an expression of n, like "n * log(n)"
	 */
	public function __construct(public string $size, public string $formula)
	{
	}
}
