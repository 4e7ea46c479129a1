<?php declare(strict_types = 1);

namespace Tally\Benchmarks\Harness;

/**
 * What one side took for a workload, and what it counted.
 */
final readonly class Measurement
{
	/**
	 * @param array<string, int> $instructions by the ID of each case that ran
	 */
	public function __construct(public float $seconds, public array $instructions)
	{
	}
}
