<?php declare(strict_types = 1);

namespace Tally\Examples;

use SplQueue;
use Tally\Attribute\After;
use Tally\Attribute\Before;
use UnexpectedValueException;

/**
 * Hooks prepare the work and check its result, outside the count.
 */
final class HooksBench
{
	/** @var SplQueue<int> */
	private SplQueue $jobs;

	#[Before]
	public function fillQueue(): void
	{
		$this->jobs = new SplQueue();
		foreach (range(1, 500) as $job) {
			$this->jobs->enqueue($job);
		}
	}

	public function benchDrain(): void
	{
		while (!$this->jobs->isEmpty()) {
			$this->jobs->dequeue();
		}
	}

	#[After]
	public function checkQueue(): void
	{
		if (!$this->jobs->isEmpty()) {
			throw new UnexpectedValueException('Jobs were left in the queue.');
		}
	}
}
