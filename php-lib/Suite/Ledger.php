<?php declare(strict_types = 1);

namespace Tally\Suite;

use Tally\Accept\Snapshots;
use Tally\Attribute\Expected;
use Tally\Attribute\ExpectedFor;

/**
 * Where each benchmark keeps its expected numbers. The orchestrator knows the benchmarks by number.
 *
 * @internal
 */
final class Ledger
{
	public readonly Snapshots $snapshots;

	/** @var list<Expectations> */
	private array $benchmarks = [];

	private ?BenchmarkClass $class = null;

	/** @var array<string, list<Expected|ExpectedFor>> those on that class, by method */
	private array $onClass = [];

	/**
	 * @param string|null $on the name of the environment whose numbers apply
	 */
	public function __construct(public readonly ?string $on)
	{
		$this->snapshots = new Snapshots();
	}

	/**
	 * @return array{int, Expectations}
	 */
	public function open(BenchmarkClass $class, Attributes $onMethod, bool $hasProvider): array
	{
		if ($class !== $this->class) {
			$this->class = $class;
			$this->onClass = Expectations::byMethod($class->lineage[0]);
		}
		$this->benchmarks[] = $expectations = new Expectations($this, $class, $this->onClass, $onMethod, $hasProvider);

		return [count($this->benchmarks) - 1, $expectations];
	}

	/**
	 * @return list<Expectations> by number
	 */
	public function benchmarks(): array
	{
		return $this->benchmarks;
	}
}
