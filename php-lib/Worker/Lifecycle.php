<?php declare(strict_types = 1);

namespace Tally\Worker;

use Closure;
use ReflectionMethod;
use Tally\DataSet;
use Tally\Hooks;
use Tally\Meter;
use Tally\Process\Combination;
use Tally\PhpBench\Iteration;
use Tally\Process\DataSets;
use Tally\Process\UserCode;
use Tally\ScratchDirectory;
use Throwable;

/**
 * Runs one case, to time it or to count it. A count takes the same steps natively and under the simulation.
 *
 * @internal
 * @phpstan-import-type SubjectPlan from Iteration
 * @phpstan-import-type Step from Chain
 * @phpstan-type Measured array{memory: array{baseline: int, benchmark: int}, waiting: int}
 * @phpstan-type Hook array{class-string, string}
 * @phpstan-type BoundHook array{Closure, list<mixed>, string}
 * @phpstan-type Plan array{
 *     class: class-string, method: string, provider: string|null, warmup: int, services: list<class-string>,
 *     before: list<Hook>, after: list<Hook>, beforeSample?: list<Hook>, beforeCall?: list<Hook>,
 *     phpbench?: SubjectPlan, chain?: non-empty-list<Step>,
 *     params?: list<array{string, class-string|null}>
 * }
 * @phpstan-type CaseRequest array{
 *     autoload: string|null, bootstrap: string|null, file: string, plan: Plan, dataSet: string|null, scratch: string,
 *     values?: string
 * }
 */
final readonly class Lifecycle
{
	/**
	 * @param Plan $plan
	 * @param list<mixed> $arguments
	 */
	private function __construct(
		private array $plan,
		private object $object,
		private Meter $meter,
		private array $arguments,
		private ?Combination $combination,
	) {
	}

	/**
	 * @param CaseRequest $case
	 * @return Measured|array{}
	 */
	public static function run(array $case, bool $isTimed): array
	{
		$plan = $case['plan'];
		UserCode::seedRandom();
		if (isset($plan['phpbench'])) {
			Iteration::enter($case);
		}
		UserCode::load($case['autoload']);
		UserCode::load($case['bootstrap']);
		UserCode::load($case['file']);
		if (!$isTimed) {
			Hooks\settle_heap();
		}
		[$arguments, $combination] = isset($plan['phpbench'])
			? [[Iteration::parameters($case)], null]
			: self::findArguments($plan, (string) $case['dataSet']);

		$meter = new Meter();
		$services = [];
		foreach ($plan['services'] as $type) {
			$services[] = $type === Meter::class ? $meter : new ScratchDirectory($case['scratch']);
		}
		$object = new $plan['class'](...$services);
		Hooks\leave_if_forked(0);

		return (new self($plan, $object, $meter, $arguments, $combination))->runBetweenHooks($isTimed);
	}

	/**
	 * @param Plan $plan
	 * @return array{list<mixed>, Combination|null}
	 */
	private static function findArguments(array $plan, string $name): array
	{
		if (isset($plan['chain']) && !isset($plan['chain'][0]['method'])) {
			return [[], null];
		}
		$benchmark = new ReflectionMethod($plan['class'], $plan['method']);
		if (!isset($plan['params'])) {
			$dataSet = self::findDataSet($plan, $name);

			return [$dataSet === null ? [] : DataSets::arguments($dataSet, $benchmark), null];
		}
		[$combination, $name] = Combination::read($plan['params'], $name);
		$combination = $combination->with(self::findDataSet($plan, $name), $benchmark);

		return [$combination->argumentsFor($benchmark), $combination];
	}

	/**
	 * @param Plan $plan
	 */
	private static function findDataSet(array $plan, string $name): ?DataSet
	{
		if ($plan['provider'] === null) {
			return null;
		}
		foreach (DataSets::provide($plan['class'], $plan['provider'], $name) as $dataSet) {
			if ($dataSet->name === $name) {
				return $dataSet;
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
	 * @return Measured|array{}
	 */
	private function runBetweenHooks(bool $isTimed): array
	{
		try {
			$this->callHooks('before');
			$outcome = $isTimed ? $this->time() : $this->simulate();
		} catch (Throwable $outcome) {
			Hooks\leave_if_forked(255);
		}
		foreach ($this->plan['after'] as $hook) {
			try {
				$this->call(null, ...$this->bindHook(...$hook));
			} catch (Throwable $thrown) {
				Hooks\leave_if_forked(255);
				$outcome = $outcome instanceof Throwable ? $outcome : $thrown;
			}
		}

		return $outcome instanceof Throwable ? throw $outcome : $outcome;
	}

	/**
	 * @return array{}
	 */
	private function time(): array
	{
		(new Timing(
			isset($this->plan['chain']) ? Chain::bind($this->plan['chain'], $this->object) : [$this->benchmark()],
			$this->benchmarkArguments(),
			$this->meter,
			fn () => $this->callHooks('beforeSample'),
			array_map(fn (array $hook): array => $this->bindHook(...$hook), $this->plan['beforeCall'] ?? []),
			isset($this->plan['chain']) ? Chain::await(...) : null,
		))->serve();

		return [];
	}

	/**
	 * The warm-up calls are one sample, and the counted call is another.
	 *
	 * @return Measured
	 */
	private function simulate(): array
	{
		$this->callHooks('beforeSample');
		$this->callHooks('beforeCall');
		gc_collect_cycles();
		Hooks\settle_heap();
		$benchmark = $this->benchmark();
		$arguments = $this->benchmarkArguments();
		Hooks\start();
		try {
			for ($call = 1; $call <= $this->plan['warmup']; $call++) {
				$this->call(null, $benchmark, $arguments, 'The benchmark');
				if ($call === $this->plan['warmup']) {
					$this->callHooks('beforeSample');
				}
				$this->callHooks('beforeCall');
			}
			// Otherwise the garbage of the set-up would decide when the collector runs in the benchmark.
			gc_collect_cycles();
			$this->call('warm-up', $this->doNothing(...), [], '');

			// A closure of its own: the first call of each costs a little more, and the benchmark's does too.
			$memory = [
				'baseline' => $this->call('baseline', $this->doNothing(...), [], ''),
				'benchmark' => $this->call('benchmark', $benchmark, $arguments, 'The benchmark'),
			];

			return ['memory' => $memory, 'waiting' => Hooks\waiting_percent()];
		} finally {
			Hooks\stop();
		}
	}

	/**
	 * PHPBench gives an empty array of parameters to hooks only.
	 *
	 * @return list<mixed>
	 */
	private function benchmarkArguments(): array
	{
		return isset($this->plan['phpbench']) && $this->arguments === [[]] ? [] : $this->arguments;
	}

	private function benchmark(): Closure
	{
		return (new ReflectionMethod($this->object, $this->plan['method']))->getClosure($this->object);
	}

	/**
	 * @param 'before'|'beforeSample'|'beforeCall' $kind
	 */
	private function callHooks(string $kind): void
	{
		foreach ($this->plan[$kind] ?? [] as $hook) {
			$this->call(null, ...$this->bindHook(...$hook));
		}
	}

	/**
	 * @param class-string $class
	 * @return BoundHook
	 */
	private function bindHook(string $class, string $name): array
	{
		$hook = new ReflectionMethod($class, $name);
		$arguments = $this->combination?->argumentsFor($hook)
			?? array_slice($this->arguments, 0, $hook->isVariadic() ? null : $hook->getNumberOfParameters());

		return [$hook->getClosure($this->object), $arguments, "The hook $name()"];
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
