<?php declare(strict_types = 1);

namespace Tally\Suite;

/**
 * Where each benchmark keeps its expected numbers. The orchestrator knows the benchmarks by number.
 *
 * @internal
 */
final class Ledger
{
	/** @var list<Expectations> */
	private array $benchmarks = [];

	/**
	 * @param string|null $on the name of the environment whose numbers apply
	 */
	public function __construct(public readonly ?string $on)
	{
	}

	/**
	 * @return array{int, Expectations}
	 */
	public function open(BenchmarkClass $class, Attributes $onMethod, bool $hasProvider): array
	{
		$this->benchmarks[] = $expectations = new Expectations($class, $onMethod, $hasProvider);

		return [count($this->benchmarks) - 1, $expectations];
	}
}
