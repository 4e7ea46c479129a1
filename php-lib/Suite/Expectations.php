<?php declare(strict_types = 1);

namespace Tally\Suite;

use ReflectionClass;
use ReflectionMethod;
use Tally\Accept\ExternalNumbers;
use Tally\Attribute\Expected;
use Tally\Attribute\ExpectedFor;
use Tally\DataSet;
use Tally\Exception\InvalidBenchmarkException;
use Tally\Metrics;

/**
 * The expected numbers of one benchmark of one class. Without a data provider, its one data set has an empty name.
 *
 * @internal
 */
final class Expectations
{
	/** @var ReflectionClass<object> */
	public readonly ReflectionClass $class;

	public readonly ReflectionMethod $method;

	/** Whether the method is written in a parent or a trait, so that its numbers belong on the class. */
	public readonly bool $isInherited;

	public readonly string $classFile;

	public readonly string $methodFile;

	/** @var array<int|string, Metrics> by data set, as are the following */
	private array $onMethod = [];

	/** @var array<int|string, Metrics> */
	private array $onClass;

	/** @var array<int|string, Metrics> those on a method that the class inherits, which its own replace */
	private array $inherited = [];

	/** @var array<int|string, ExternalNumbers|null> each data set that exists */
	private array $taken = [];

	/**
	 * @param array<string, list<Expected|ExpectedFor>> $onClass the class's attributes, by method
	 */
	public function __construct(
		private readonly Ledger $ledger,
		BenchmarkClass $class,
		array $onClass,
		Attributes $onMethod,
		public readonly bool $hasProvider,
	) {
		assert($onMethod->owner instanceof ReflectionMethod);
		$this->method = $method = $onMethod->owner;
		$this->class = $class->reflection;
		$this->isInherited = $method->class !== $this->class->name || !$this->isWrittenInClass();
		$this->classFile = $ledger->snapshots->take((string) $this->class->getFileName());
		$this->methodFile = $this->isInherited ? $ledger->snapshots->take((string) $method->getFileName()) : $this->classFile;
		// The numbers of a concrete parent are that parent's alone.
		if ($method->class === $this->class->name || $method->getDeclaringClass()->isAbstract()) {
			$this->collectFromMethod($onMethod);
		}
		$this->onClass = $this->collect($onClass[$method->name] ?? [], $class->lineage[0], $this->onMethod);
	}

	/**
	 * Numbers on a class that name none of its benchmarks would never be checked.
	 */
	public static function checkClass(BenchmarkClass $class): void
	{
		$unknown = array_diff_key(self::byMethod($class->lineage[0]), array_column($class->methods, 'name', 'name'));
		foreach ($unknown as [$attribute]) {
			$class->lineage[0]->refuse(sprintf(
				'#[%s] on a class must name one of its benchmarks with "method:"%s.',
				Attributes::shortName($attribute::class),
				$attribute->method === null ? '' : ", and it has no $attribute->method()",
			));
		}
	}

	/**
	 * @return array<string, non-empty-list<Expected|ExpectedFor>> by "method:", or by '' without it
	 */
	public static function byMethod(Attributes $attributes): array
	{
		$found = [];
		foreach ($attributes->instances as $attribute) {
			if ($attribute instanceof Expected || $attribute instanceof ExpectedFor) {
				$found[$attribute->method ?? ''][] = $attribute;
			}
		}

		return $found;
	}

	/**
	 * @return list<mixed> the case's name, then any numbers by metric, then their place if that is not the method
	 */
	public function take(?DataSet $case): array
	{
		$name = $case->name ?? '';
		$source = $case->expectations[$this->ledger->on ?? ''] ?? null;
		$this->taken[$name] = $external = $source === null ? null : new ExternalNumbers($source, $this->ledger->snapshots);
		if ($external !== null && (isset($this->onMethod[$name]) || isset($this->onClass[$name]))) {
			throw InvalidBenchmarkException::at(
				$this->method,
				"The data set \"$name\" has an #[ExpectedFor] and expectations from its data provider. Keep one.",
			);
		}
		$numbers = $this->numbers($name);
		$place = match (true) {
			$external !== null => $external->place + ['isExternal' => true],
			isset($this->onClass[$name]) => ['file' => $this->class->getFileName(), 'line' => $this->class->getStartLine()],
			default => null,
		};

		return $numbers === null && $place === null
			? [$case?->name]
			: [$case?->name, $numbers?->instructions, $numbers?->cycles, $numbers?->memory, $place];
	}

	/**
	 * @return list<string> the data sets that have numbers but do not exist
	 */
	public function untaken(): array
	{
		$untaken = array_diff_key($this->onMethod + $this->onClass, $this->taken);

		return $untaken === [] ? [] : array_map(strval(...), array_keys($untaken));
	}

	/**
	 * @return list<string> in the provider's order
	 */
	public function dataSets(): array
	{
		return array_map(strval(...), array_keys($this->taken));
	}

	public function external(string $dataSet): ?ExternalNumbers
	{
		return $this->taken[$dataSet];
	}

	/**
	 * How many attributes accept may rewrite or remove.
	 */
	public function countAttributes(): int
	{
		return count($this->onMethod) + count($this->onClass);
	}

	/**
	 * @param array<string, string> $measured by metric; the other metrics stay as they are
	 */
	public function updated(string $dataSet, array $measured): Metrics
	{
		return new Metrics(...$measured + ($this->numbers($dataSet)?->toArray() ?? []));
	}

	private function numbers(string $dataSet): ?Metrics
	{
		return isset($this->taken[$dataSet])
			? $this->taken[$dataSet]->numbers
			: $this->onMethod[$dataSet] ?? $this->onClass[$dataSet] ?? $this->inherited[$dataSet] ?? null;
	}

	/**
	 * A trait's method belongs to the class that uses it, but is written elsewhere.
	 */
	private function isWrittenInClass(): bool
	{
		return $this->method->getFileName() === $this->class->getFileName()
			&& $this->method->getStartLine() >= $this->class->getStartLine()
			&& $this->method->getEndLine() <= $this->class->getEndLine();
	}

	private function collectFromMethod(Attributes $onMethod): void
	{
		$byMethod = self::byMethod($onMethod);
		if ($byMethod === []) {
			return;
		}
		if (array_diff_key($byMethod, ['' => true]) !== []) {
			$onMethod->refuse('"method:" is only for numbers on a class. Leave it out here.');
		}
		$numbers = $this->collect($byMethod[''] ?? [], $onMethod, []);
		if ($this->isInherited) {
			$this->inherited = $numbers;
		} else {
			$this->onMethod = $numbers;
		}
	}

	/**
	 * @param list<Expected|ExpectedFor> $attributes
	 * @param array<int|string, Metrics> $earlier
	 * @return array<int|string, Metrics> those for the chosen environment
	 */
	private function collect(array $attributes, Attributes $owner, array $earlier): array
	{
		$numbers = [];
		foreach ($attributes as $attribute) {
			if ($attribute instanceof ExpectedFor !== $this->hasProvider) {
				$owner->refuse($this->hasProvider
					? '#[Expected] is for a benchmark without a data provider. Use an #[ExpectedFor] for each data set.'
					: '#[ExpectedFor] needs a #[DataProvider]. Without one, use #[Expected].');
			}
			if ($attribute->on !== $this->ledger->on) {
				continue;
			}
			$name = $attribute instanceof ExpectedFor ? $attribute->dataSet : '';
			if (isset($numbers[$name]) || isset($earlier[$name])) {
				$culprit = $this->hasProvider ? "The data set \"$name\"" : 'The benchmark';
				$owner->refuse("$culprit has two sets of numbers" . ($attribute->on === null ? '.' : " for $attribute->on."));
			}
			$numbers[$name] = new Metrics($attribute->instructions, $attribute->cycles, $attribute->memory);
		}

		return $numbers;
	}
}
