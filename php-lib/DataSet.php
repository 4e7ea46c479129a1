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
	 * @param array<ExpectationSource> $expectations by the name of their environment, or by '' without one
	 */
	private function __construct(public string $name, public array $arguments, public array $expectations = [])
	{
	}

	/**
	 * @param array<mixed> $arguments a list, or keyed by the names of the benchmark's parameters
	 */
	public static function named(string|int $name, array $arguments): self
	{
		return new self((string) $name, $arguments);
	}

	/**
	 * Keeps the expected numbers in the source, in place of an #[ExpectedFor].
	 *
	 * @param string|null $on the name that --on must give for this source to apply
	 */
	public function withExpectations(ExpectationSource $source, ?string $on = null): self
	{
		return new self($this->name, $this->arguments, [$on ?? '' => $source] + $this->expectations);
	}
}
