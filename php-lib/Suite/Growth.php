<?php declare(strict_types = 1);

namespace Tally\Suite;

use ReflectionMethod;
use Tally\Attribute\Complexity;
use Tally\Attribute\DataProvider;
use Tally\Attribute\Expected;
use Tally\Attribute\ExpectedFor;
use Tally\DataSet;
use Tally\Process\Channel;
use Tally\Process\DataSets;

/**
 * The complexity class of one benchmark. The orchestrator reads its expressions, and says what to look up for them.
 *
 * @internal
 */
final class Growth
{
	/** Paths times data sets. Each result is held until the benchmark is sent. */
	private const LOOKUP_LIMIT = 1_000_000;

	/** @var array<string, list<non-empty-list<string>>> by question, since many benchmarks ask the same */
	private static array $knownPaths = [];

	/** @var list<non-empty-list<string>> each a parameter's name, then keys */
	private readonly array $paths;

	private int $lookups = 0;

	private bool $hasProblem = false;

	private function __construct(
		public readonly Complexity $complexity,
		private readonly ReflectionMethod $method,
		private readonly Attributes $attributes,
		private readonly ?Crossing $crossing,
	) {
		$this->paths = self::$knownPaths[serialize($this->export())] ??= $this->askForPaths();
		// All cases are judged by one base, which would be of another kind than most.
		foreach ($this->paths === [] ? [] : array_diff($crossing?->varying() ?? [], array_column($this->paths, 0)) as $name) {
			$attributes->refuse(sprintf(
				'#[%s] compares cases that differ in size alone, but "%s" varies too. Write a benchmark for each value.',
				Attributes::shortName($complexity::class),
				$name,
			));
		}
	}

	public static function of(
		BenchmarkClass $class,
		ReflectionMethod $method,
		Attributes $onMethod,
		?Crossing $crossing,
		bool $hasParamProviders = false,
	): ?self {
		$complexity = $onMethod->one(Complexity::class);
		// With a single size from --params there is no growth to judge.
		if ($complexity === null || ($crossing?->isReplaced === true && $crossing->varying() === [])) {
			return null;
		}
		$name = Attributes::shortName($complexity::class);
		if ($crossing === null && !$hasParamProviders && $onMethod->one(DataProvider::class) === null) {
			$onMethod->refuse("#[$name] needs a #[DataProvider] with at least two data sets of different sizes.");
		}
		$numbers = self::numbersAmong($onMethod, null) ?? self::numbersAmong($class->lineage[0], $method->name);
		if ($numbers !== null) {
			$onMethod->refuse("#[$name] and #[$numbers] contradict each other. Keep one.");
		}

		return new self($complexity, $method, $onMethod, $crossing);
	}

	/**
	 * @return array{size: string, parameters: list<string>, formula: string, isPreset: bool}
	 */
	public function export(): array
	{
		return [
			'size' => $this->complexity->size,
			'parameters' => array_values(array_unique(
				[...array_column($this->method->getParameters(), 'name'), ...$this->crossing?->names() ?? []],
			)),
			'formula' => $this->complexity->formula,
			'isPreset' => str_starts_with($this->complexity::class, 'Tally\\Attribute\\')
				&& $this->complexity::class !== Complexity::class,
		];
	}

	/**
	 * @return list<array{value: int|float}|array{problem: string}> what each path leads to, up to the first problem
	 */
	public function sizesIn(DataSet $dataSet): array
	{
		if ($dataSet->expectations !== []) {
			$name = Attributes::shortName($this->complexity::class);
			$this->attributes->refuse(
				"#[$name] and the expectations of the data set \"$dataSet->name\" contradict each other. Keep one.",
			);
		}
		$this->lookups += count($this->paths);
		if ($this->lookups > self::LOOKUP_LIMIT) {
			$this->attributes->refuse(
				'The paths of its size, times its data sets, pass the limit of ' . number_format(self::LOOKUP_LIMIT) . '.',
			);
		}
		/** @var array<string, mixed> $arguments */
		$arguments = $this->crossing === null ? $this->argumentsByName($dataSet) : $dataSet->arguments;
		$found = [];
		foreach ($this->paths as $path) {
			// Only the first problem is shown, and each takes a search for the key that was meant.
			if (!$this->hasProblem) {
				$found[] = $size = SizePath::follow($path, $arguments);
				$this->hasProblem = isset($size['problem']);
			}
		}

		return $found;
	}

	/**
	 * @param string|null $method what "method:" must be
	 * @return string|null the short name of an attribute with expected numbers
	 */
	private static function numbersAmong(Attributes $attributes, ?string $method): ?string
	{
		foreach ($attributes->instances as $instance) {
			if (($instance instanceof Expected || $instance instanceof ExpectedFor) && $instance->method === $method) {
				return Attributes::shortName($instance::class);
			}
		}

		return null;
	}

	/**
	 * @return list<non-empty-list<string>>
	 */
	private function askForPaths(): array
	{
		Channel::send('paths', $this->export());
		/** @var array{paths: list<non-empty-list<string>>}|null $reply */
		$reply = Channel::receive();

		return $reply['paths'] ?? [];
	}

	/**
	 * @return array<string, mixed>
	 */
	private function argumentsByName(DataSet $dataSet): array
	{
		$given = DataSets::arguments($dataSet, $this->method);
		$arguments = [];
		foreach ($this->method->getParameters() as $position => $parameter) {
			$arguments[$parameter->name] = match (true) {
				$parameter->isVariadic() => array_slice($given, $position),
				$position < count($given) => $given[$position],
				default => $parameter->getDefaultValue(),
			};
		}

		return $arguments;
	}
}
