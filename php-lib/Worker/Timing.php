<?php declare(strict_types = 1);

namespace Tally\Worker;

use Closure;
use Tally\Hooks;
use Tally\Meter;
use Tally\Process\Channel;

/**
 * Takes the samples that the orchestrator asks for, of a case that is set up.
 *
 * @internal
 * @phpstan-import-type BoundHook from Lifecycle
 */
final readonly class Timing
{
	private const LOOP_TRIALS = 5;
	private const LOOP_CALLS = 100;

	private ?Closure $beforeCall;

	/**
	 * @param non-empty-list<Closure> $steps
	 * @param list<mixed> $arguments
	 * @param list<BoundHook> $callHooks
	 * @param Closure|null $await makes the steps a chain
	 */
	public function __construct(
		private array $steps,
		private array $arguments,
		private Meter $meter,
		private Closure $beforeSample,
		private array $callHooks,
		private ?Closure $await,
	) {
		$this->beforeCall = $callHooks === [] ? null : $this->runCallHooks(...);
	}

	/**
	 * Moves all that the case allocates.
	 *
	 * @param list<int> $lengths
	 */
	public static function padHeap(array $lengths): void
	{
		/** @var list<string> $kept */
		static $kept = [];
		foreach ($lengths as $length) {
			$kept[] = str_repeat(' ', $length);
		}
	}

	public function serve(): void
	{
		Channel::send('prepared');
		while (true) {
			/** @var array{type: 'sample', warmup: int, calls: int, cpu?: int}|array{type: 'end'}|null $request */
			$request = Channel::receive();
			if ($request === null || $request['type'] === 'end') {
				return;
			}
			if (isset($request['cpu'])) {
				Hooks\move_to_cpu($request['cpu']);
			}
			Channel::send('sampled', $this->sample($request['warmup'], $request['calls']));
		}
	}

	/**
	 * @return array<string, mixed>
	 */
	private function sample(int $warmupCalls, int $calls): array
	{
		if ($warmupCalls > 0) {
			($this->beforeSample)();
			$this->time($warmupCalls);
		}
		($this->beforeSample)();
		if (gc_enabled()) {
			gc_collect_cycles();
		}
		$loopCalls = min($calls, self::LOOP_CALLS);

		return ['loopCalls' => $loopCalls, 'loop' => $this->timeEmptyLoop($loopCalls)] + $this->time($calls);
	}

	/**
	 * @return array<string, mixed>
	 */
	private function time(int $calls): array
	{
		$this->meter->reset();
		$reading = Hooks\time_calls($this->steps, $this->arguments, $calls, $this->beforeCall, $this->await);
		$this->meter->refuseIfPaused('The benchmark');

		return $reading;
	}

	/**
	 * It is timed with each sample, since the machine's speed changes.
	 *
	 * @return list<int> the time of each trial
	 */
	private function timeEmptyLoop(int $calls): array
	{
		$nothing = static fn () => null;
		$steps = [$nothing, ...array_fill(0, count($this->steps) - 1, static fn (mixed $value): mixed => $value)];
		$beforeCall = $this->beforeCall === null ? null : $nothing;
		$trials = [];
		for ($trial = 0; $trial < self::LOOP_TRIALS; $trial++) {
			$trials[] = array_sum(Hooks\time_calls($steps, [], $calls, $beforeCall, $this->await)['steps']);
		}

		return $trials;
	}

	private function runCallHooks(): void
	{
		$this->meter->refuseIfPaused('The benchmark');
		foreach ($this->callHooks as [$hook, $arguments, $culprit]) {
			$hook(...$arguments);
			$this->meter->refuseIfPaused($culprit);
		}
	}
}
