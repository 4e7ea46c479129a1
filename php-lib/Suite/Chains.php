<?php declare(strict_types = 1);

namespace Tally\Suite;

use ReflectionFunction;
use ReflectionMethod;
use Tally\Exception\InvalidBenchmarkException;

/**
 * Makes a benchmark of each list of steps that --chain names.
 *
 * @internal
 */
final class Chains
{
	/** orchestrator/timing/reading.h has the same number. */
	private const STEP_LIMIT = 64;

	/** So that --compare-within compares them. */
	private const GROUP = 'chains';

	/** @var list<array{BenchmarkClass, string}> with their files */
	private array $classes = [];

	/**
	 * @param list<string> $chains as they were typed
	 */
	public function __construct(private readonly array $chains)
	{
	}

	public function consider(BenchmarkClass $class, string $file): void
	{
		$this->classes[] = [$class, $file];
	}

	public function report(Policies $policies, Ledger $ledger, Variation $variation): void
	{
		$parsed = [];
		foreach ($this->chains as $chain) {
			$names = array_map(static fn (string $name): string => trim($name, " \t()"), explode(',', $chain));
			$parsed[implode(',', $names)] = $names;
		}
		foreach ($parsed as $chain => $names) {
			if (in_array('', $names, true) || count($names) > self::STEP_LIMIT) {
				self::refuse("$chain", 'It takes 1 to ' . self::STEP_LIMIT . ' steps between commas, like bigText,split.');
			}
			[$class, $file] = $this->findClass("$chain", $names);
			$batch = new Batch($class, $file);
			$batch->add(self::export($class, $names, $policies, $ledger, $variation));
			$batch->flush();
		}
	}

	/**
	 * @param non-empty-list<string> $names
	 * @return list<mixed> as Benchmark::export() has it
	 */
	private static function export(
		BenchmarkClass $class,
		array $names,
		Policies $policies,
		Ledger $ledger,
		Variation $variation,
	): array {
		$steps = [];
		foreach ($names as $index => $name) {
			$function = self::find($class, $name);
			$isBenchmark = $index === 0 && in_array($function, $class->methods, false);
			if ($function !== null && !$isBenchmark && $function->getNumberOfRequiredParameters() > min($index, 1)) {
				self::refuse(implode(',', $names), $index === 0
					? "$name() needs an argument, so it cannot come first."
					: "$name() needs more than one argument, but a step gets only the result of the one before.");
			}
			if ($function?->isGenerator() && array_diff(array_slice($names, $index + 1), ['noop']) === []) {
				self::refuse(
					implode(',', $names),
					"$name() is a generator, so none of its code runs until a later step reads it, like iterator_to_array.",
				);
			}
			$steps[] = ['name' => $name] + match (true) {
				$function instanceof ReflectionMethod => ['method' => $function->name],
				$function instanceof ReflectionFunction => ['function' => $function->name],
				default => [],
			};
		}
		$first = self::find($class, $names[0]);
		$own = ['chain' => $steps, 'name' => implode(',', $names)];
		if (!$first instanceof ReflectionMethod || !in_array($first, $class->methods, false)) {
			$details = ['plan' => $own, 'groups' => [self::GROUP]];
			$line = $class->reflection->getStartLine();

			return [0, $first->name ?? 'noop', $line, $policies->numberOf(null, null), [[null]], $details];
		}
		// It starts with a benchmark, and so has that one's cases.
		/** @var array{int, string, int, int, list<mixed>, array{plan?: array<string, mixed>}|null} $exported */
		$exported = (new Benchmark($class, $first))->export($policies, $ledger, $variation);
		$exported[5]['groups'] = [self::GROUP];
		$exported[5]['plan'] = $own + ($exported[5]['plan'] ?? []);

		return $exported;
	}

	/**
	 * The class in whose file most of the steps are, of those that can run all.
	 *
	 * @param list<string> $names
	 * @return array{BenchmarkClass, string}
	 */
	private function findClass(string $chain, array $names): array
	{
		$steps = array_diff($names, ['noop']);
		$best = [];
		$most = 0;
		foreach ($this->classes as [$class, $file]) {
			$found = array_map(static fn (string $name): ?object => self::find($class, $name), $steps);
			$own = count(array_filter($found, static fn (?object $step): bool => $step instanceof ReflectionMethod
				|| $step?->getFileName() === $class->reflection->getFileName()));
			if (!in_array(null, $found, true) && $own >= $most) {
				$best = [...($own > $most ? [] : $best), [$class, $file]];
				$most = $own;
			}
		}
		if (count($best) > 1 && $most > 0) {
			$classes = $best[0][0]->reflection->name . ' and ' . $best[1][0]->reflection->name;
			self::refuse($chain, "Both $classes have these steps. Name the file of one.");
		}

		return $best[0] ?? self::refuse($chain, $this->explainAbsence($steps));
	}

	/**
	 * @param array<string> $steps
	 */
	private function explainAbsence(array $steps): string
	{
		$known = ['noop'];
		foreach ($this->classes as [$class]) {
			array_push($known, ...array_column($class->reflection->getMethods(ReflectionMethod::IS_PUBLIC), 'name'));
			$steps = array_filter($steps, static fn (string $name): bool => self::find($class, $name) === null);
		}
		$name = reset($steps);

		return match (true) {
			$this->classes === []
				=> 'Its steps are public methods of a benchmark class that is not PHPBench\'s. There is none.',
			$name === false => 'Its steps are in different classes. They must be in one.',
			default => "No benchmark class has a public method $name(), and there is no such function."
				. Wording::suggest($name, $known),
		};
	}

	private static function find(BenchmarkClass $class, string $name): ReflectionMethod|ReflectionFunction|null
	{
		$reflection = $class->reflection;
		foreach ($name === 'noop' ? [] : [$name, "bench$name"] as $method) {
			if ($reflection->hasMethod($method) && $reflection->getMethod($method)->isPublic()) {
				return $reflection->getMethod($method);
			}
		}
		foreach ($name === 'noop' ? [] : [$reflection->getNamespaceName() . "\\$name", $name] as $function) {
			if (function_exists($function)) {
				return new ReflectionFunction($function);
			}
		}

		return null;
	}

	private static function refuse(string $chain, string $problem): never
	{
		throw new InvalidBenchmarkException("--chain=$chain: $problem", '', 0);
	}
}
