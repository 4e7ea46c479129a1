<?php declare(strict_types = 1);

namespace Tally;

use Tally\Expectation\ExpectationSource;

/**
 * The name and the arguments of one case. A data provider may yield these in place of arrays.
 */
final readonly class DataSet
{
	/**
	 * @param array<mixed> $arguments
	 */
	private function __construct(public string $name, public array $arguments, public ?ExpectationSource $expectations = null)
	{
	}

	/**
	 * @param array<mixed> $arguments a list, or keyed by the names of the benchmark's parameters
	 */
	public static function named(string|int $name, array $arguments): self
	{
		return new self((string) $name, $arguments);
	}
}
