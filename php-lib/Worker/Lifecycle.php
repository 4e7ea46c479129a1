<?php declare(strict_types = 1);

namespace Tally\Worker;

use Closure;
use ReflectionMethod;
use Tally\Hooks;
use Tally\Meter;
use Tally\Process\DataSets;
use Tally\Process\UserCode;
use Tally\ScratchDirectory;
use Throwable;

/**
 * Runs one case, natively or under the simulation: the steps are the same.
 *
 * @internal
 * @phpstan-type Measured array{memory: array{baseline: int, benchmark: int}, waiting: int}
 * @phpstan-type Hook array{class-string, string}
 * @phpstan-type Plan array{
 *     class: class-string, method: string, provider: string|null, warmup: int, services: list<class-string>,
 *     before: list<Hook>, after: list<Hook>
 * }
 * @phpstan-type CaseRequest array{
 *     autoload: string|null, bootstrap: string|null, file: string, plan: Plan, dataSet: string|null, scratch: string
 * }
 */
final readonly class Lifecycle
{
	/**
	 * @param Plan $plan
	 * @param list<mixed> $arguments
	 */
	private function __construct(private array $plan, private object $object, private Meter $meter, private array $arguments)
	{
	}

	/**
	 * @param CaseRequest $case
	 * @return Measured
	 */
	public static function run(array $case): array
	{
		$plan = $case['plan'];
		UserCode::seedRandom();
		UserCode::load($case['autoload']);
		UserCode::load($case['bootstrap']);
		UserCode::load($case['file']);
		Hooks\settle_heap();
		$arguments = self::findArguments($plan, (string) $case['dataSet']);

		$meter = new Meter();
		$services = [];
		foreach ($plan['services'] as $type) {
			$services[] = $type === Meter::class ? $meter : new ScratchDirectory($case['scratch']);
		}
		$object = new $plan['class'](...$services);
		Hooks\leave_if_forked(0);

		return (new self($plan, $object, $meter, $arguments))->runBetweenHooks();
	}

	/**
	 * @param Plan $plan
	 * @return list<mixed>
	 */
	private static function findArguments(array $plan, string $name): array
	{
		if ($plan['provider'] === null) {
			return [];
		}
		foreach (DataSets::provide($plan['class'], $plan['provider'], $name) as $dataSet) {
			if ($dataSet->name === $name) {
				return DataSets::arguments($dataSet, new ReflectionMethod($plan['class'], $plan['method']));
			}
		}
		DataSets::refuse(
			new ReflectionMethod($plan['class'], $plan['provider']),
			"gave other names on its second call: \"$name\" is missing. It must give the same names every time.",
		);
	}

	/**
	 * Every #[After] method runs, and the first failure is the one reported.
	 *
	 * @return Measured
	 */
	private function runBetweenHooks(): array
	{
		try {
			foreach ($this->plan['before'] as $hook) {
				$this->callHook(...$hook);
			}
			$outcome = $this->simulate();
		} catch (Throwable $outcome) {
			Hooks\leave_if_forked(255);
		}
		foreach ($this->plan['after'] as $hook) {
			try {
				$this->callHook(...$hook);
			} catch (Throwable $thrown) {
				Hooks\leave_if_forked(255);
				$outcome = $outcome instanceof Throwable ? $outcome : $thrown;
			}
		}

		return $outcome instanceof Throwable ? throw $outcome : $outcome;
	}

	/**
	 * @return Measured
	 */
	private function simulate(): array
	{
		gc_collect_cycles();
		Hooks\settle_heap();
		$benchmark = (new ReflectionMethod($this->object, $this->plan['method']))->getClosure($this->object);
		Hooks\start();
		try {
			for ($call = 0; $call < $this->plan['warmup']; $call++) {
				$this->call(null, $benchmark, $this->arguments, 'The benchmark');
			}
			// Otherwise the garbage of the set-up would decide when the collector runs in the benchmark.
			gc_collect_cycles();
			$this->call('warm-up', $this->doNothing(...), [], '');

			// A closure of its own: the first call of each costs a little more, and the benchmark's does too.
			$memory = [
				'baseline' => $this->call('baseline', $this->doNothing(...), [], ''),
				'benchmark' => $this->call('benchmark', $benchmark, $this->arguments, 'The benchmark'),
			];

			return ['memory' => $memory, 'waiting' => Hooks\waiting_percent()];
		} finally {
			Hooks\stop();
		}
	}

	/**
	 * @param class-string $class
	 */
	private function callHook(string $class, string $name): void
	{
		$hook = new ReflectionMethod($class, $name);
		$arguments = array_slice($this->arguments, 0, $hook->isVariadic() ? null : $hook->getNumberOfParameters());
		$this->call(null, $hook->getClosure($this->object), $arguments, "The hook $name()");
	}

	/**
	 * @param list<mixed> $arguments
	 */
	private function call(?string $label, Closure $function, array $arguments, string $culprit): int
	{
		$this->meter->reset();
		$memory = Hooks\span($label, $function, $arguments);
		Hooks\leave_if_forked(0);
		$this->meter->refuseIfPaused($culprit);

		return $memory;
	}

	private function doNothing(): void
	{
	}
}
