<?php declare(strict_types = 1);

namespace Tally\Process;

use ReflectionMethod;
use Tally\DataSet;
use Tally\Exception\InvalidBenchmarkException;

/**
 * The arguments of one case of a benchmark with #[Params].
 *
 * @internal
 * @phpstan-type Parameter array{string, class-string|null}
 */
final readonly class Combination
{
	/**
	 * @param array<string, mixed> $values by name
	 */
	public function __construct(public array $values)
	{
	}

	/**
	 * The name of a case spells its values out. So a worker reads no attribute, and the other values cannot move its heap.
	 *
	 * @param list<Parameter> $parameters each name, with the enum of its values
	 * @return array{self, string} with the name of the provider's data set, which comes last
	 */
	public static function read(array $parameters, string $case): array
	{
		$values = [];
		foreach ($parameters as [$name, $enum]) {
			[$text, $case] = ParameterText::takeFirst(substr((string) $case, strlen("$name=")));
			$values[$name] = ParameterText::read($text, $enum);
		}

		return [new self($values), (string) $case];
	}

	/**
	 * Gives the data set's arguments to the parameters of the benchmark that have no value yet, in their order.
	 */
	public function with(?DataSet $dataSet, ReflectionMethod $benchmark): self
	{
		$values = $this->values;
		$provided = $dataSet === null ? [] : DataSets::arguments($dataSet, $benchmark, $values);
		foreach ($benchmark->getParameters() as $parameter) {
			if ($provided !== [] && !array_key_exists($parameter->name, $values)) {
				$values[$parameter->name] = $parameter->isVariadic() ? $provided : array_shift($provided);
			}
		}

		return new self($values);
	}

	/**
	 * @param ReflectionMethod $method the benchmark or a hook
	 * @return list<mixed>
	 */
	public function argumentsFor(ReflectionMethod $method): array
	{
		$arguments = [];
		foreach ($method->getParameters() as $parameter) {
			if ($parameter->isVariadic()) {
				return [...$arguments, ...array_values((array) ($this->values[$parameter->name] ?? []))];
			}
			$arguments[] = match (true) {
				array_key_exists($parameter->name, $this->values) => $this->values[$parameter->name],
				$parameter->isDefaultValueAvailable() => $parameter->getDefaultValue(),
				default => throw InvalidBenchmarkException::at($method, sprintf(
					'Nothing gives $%s a value. With #[Params], arguments go by name, and there is only $%s.',
					$parameter->name,
					implode(', $', array_keys($this->values)),
				)),
			};
		}

		return $arguments;
	}
}
