<?php declare(strict_types = 1);

namespace Tally\Suite;

use ReflectionMethod;
use Tally\Attribute\Expected;
use Tally\Attribute\ExpectedFor;
use Tally\DataSet;

/**
 * The #[Expected] and #[ExpectedFor] attributes that apply to one benchmark of one class.
 *
 * @internal
 * @phpstan-type Written array{
 *     instructions: string|null, cycles: string|null, memory: string|null, file: string|false, line: int|false
 * }
 */
final class Expectations
{
	/** @var array<int|string, Written> by the data set's name */
	private array $own = [];

	/** @var array<int|string, Written> those on a method that the class inherits, which its own replace */
	private array $inherited = [];

	public function __construct(BenchmarkClass $class, Attributes $onMethod, private readonly bool $hasProvider)
	{
		$method = $onMethod->owner;
		assert($method instanceof ReflectionMethod);
		if ($method->class === $class->reflection->name && self::isWrittenIn($class, $method)) {
			$this->collect($this->own, $onMethod, null);
		} elseif ($method->class === $class->reflection->name || $method->getDeclaringClass()->isAbstract()) {
			// The numbers of a concrete parent are that parent's alone.
			$this->collect($this->inherited, $onMethod, null);
		}
		$this->collect($this->own, $class->lineage[0], $method->name);
	}

	/**
	 * Numbers on a class that name none of its benchmarks would never be checked.
	 */
	public static function checkClass(BenchmarkClass $class): void
	{
		$names = array_map(static fn (ReflectionMethod $method): string => $method->name, $class->methods);
		foreach (self::among($class->lineage[0]) as $attribute) {
			if (!in_array($attribute->method, $names, true)) {
				$class->lineage[0]->refuse(sprintf(
					'#[%s] on a class must name one of its benchmarks with "method:"%s.',
					Attributes::shortName($attribute::class),
					$attribute->method === null ? '' : ", and it has no $attribute->method()",
				));
			}
		}
	}

	/**
	 * @return array{expected: Written|null, place?: array{file: string, line: int}} the place, if it is not the method
	 */
	public function take(?DataSet $case): array
	{
		$dataSet = $case?->name;
		$written = $this->own[$dataSet ?? ''] ?? $this->inherited[$dataSet ?? ''] ?? null;
		unset($this->own[$dataSet ?? '']);

		return ['expected' => $written];
	}

	/**
	 * @return list<string> the data sets that have numbers but do not exist
	 */
	public function untaken(): array
	{
		return array_map(strval(...), array_keys($this->own));
	}

	/**
	 * A trait's method belongs to the class that uses it, but is written elsewhere.
	 */
	private static function isWrittenIn(BenchmarkClass $class, ReflectionMethod $method): bool
	{
		return $method->getFileName() === $class->reflection->getFileName()
			&& $method->getStartLine() >= $class->reflection->getStartLine()
			&& $method->getEndLine() <= $class->reflection->getEndLine();
	}

	/**
	 * @return array<Expected|ExpectedFor>
	 */
	private static function among(Attributes $attributes): array
	{
		return array_filter(
			$attributes->instances,
			static fn (object $attribute): bool => $attribute instanceof Expected || $attribute instanceof ExpectedFor,
		);
	}

	/**
	 * @param array<int|string, Written> $into
	 * @param string|null $method what "method:" must be, which is nothing on a method
	 */
	private function collect(array &$into, Attributes $attributes, ?string $method): void
	{
		foreach (self::among($attributes) as $attribute) {
			if ($attribute->method !== $method) {
				if ($method === null) {
					$attributes->refuse('"method:" is only for numbers on a class. Leave it out here.');
				}
				continue;
			}
			if ($attribute instanceof ExpectedFor !== $this->hasProvider) {
				$attributes->refuse($this->hasProvider
					? '#[Expected] is for a benchmark without a data provider. Use an #[ExpectedFor] for each data set.'
					: '#[ExpectedFor] needs a #[DataProvider]. Without one, use #[Expected].');
			}
			$name = $attribute instanceof ExpectedFor ? $attribute->dataSet : '';
			if (isset($into[$name])) {
				$owner = $this->hasProvider ? "The data set \"$name\"" : 'The benchmark';
				$attributes->refuse("$owner has two sets of numbers.");
			}
			$into[$name] = [
				'instructions' => self::text($attribute->instructions),
				'cycles' => self::text($attribute->cycles),
				'memory' => self::text($attribute->memory),
				'file' => $attributes->owner->getFileName(),
				'line' => $attributes->owner->getStartLine(),
			];
		}
	}

	private static function text(string|int|null $number): ?string
	{
		return $number === null ? null : (string) $number;
	}
}
