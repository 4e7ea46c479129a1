<?php declare(strict_types = 1);

namespace Tally\Attribute;

use Attribute;

/**
 * Names the public static method that gives the data sets of the benchmark.
 */
#[Attribute(Attribute::TARGET_METHOD)]
final readonly class DataProvider
{
	public function __construct(public string $method)
	{
	}
}
