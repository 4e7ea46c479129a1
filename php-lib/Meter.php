<?php declare(strict_types = 1);

namespace Tally;

use Tally\Exception\MeterException;

/**
 * Keeps parts of a benchmark out of its numbers. Paused code still fills the simulated caches.
 */
final class Meter
{
	private bool $usable = false;

	/** Whether pause() was called in the innermost exclude(), or outside any. */
	private bool $paused = false;

	private int $reasonsToPause = 0;

	public function pause(): void
	{
		// First of all, so that as little as possible of the meter's own work is counted.
		Hooks\pause();
		$this->addReason();
		if ($this->paused) {
			$this->dropReason();
			throw new MeterException('The meter is paused already. Use exclude() for pauses that nest.');
		}
		$this->paused = true;
	}

	public function resume(): void
	{
		if (!$this->paused) {
			$this->refuseInConstructor();
			throw new MeterException('The meter is not paused, so it cannot be resumed.');
		}
		$this->paused = false;
		$this->dropReason();
	}

	/**
	 * Calls the function without counting it, and returns what it returns.
	 *
	 * @template T
	 * @param callable(): T $function
	 * @return T
	 */
	public function exclude(callable $function): mixed
	{
		Hooks\pause();
		$this->addReason();
		$wasPaused = $this->paused;
		$this->paused = false;
		try {
			$result = $function();
			$this->refuseUnresumed('The function given to exclude()');

			return $result;
		} finally {
			// Only this call's reasons go: fibers can end their calls in any order.
			$this->reasonsToPause -= (int) $this->paused;
			$this->paused = $wasPaused;
			$this->dropReason();
		}
	}

	/**
	 * @internal Readies the meter for a call of the benchmark or a hook, whatever the last call left.
	 */
	public function reset(): void
	{
		$this->usable = true;
		$this->paused = false;
		$this->reasonsToPause = 0;
	}

	/**
	 * @internal
	 */
	public function refuseIfPaused(string $culprit): void
	{
		$this->refuseUnresumed($culprit);
		if ($this->reasonsToPause > 0) {
			throw new MeterException("$culprit left a fiber suspended in exclude(), and so the meter paused.");
		}
	}

	private function refuseUnresumed(string $culprit): void
	{
		if ($this->paused) {
			throw new MeterException("$culprit left the meter paused. Call resume() before it returns.");
		}
	}

	private function addReason(): void
	{
		$this->refuseInConstructor();
		$this->reasonsToPause++;
	}

	private function dropReason(): void
	{
		if (--$this->reasonsToPause === 0) {
			Hooks\resume();
		}
	}

	private function refuseInConstructor(): void
	{
		if (!$this->usable) {
			throw new MeterException('The meter cannot be used in the constructor, which is never counted.');
		}
	}
}
