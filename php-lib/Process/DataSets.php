<?php declare(strict_types = 1);

namespace Tally\Process;

use Generator;
use ReflectionMethod;
use Tally\DataSet;
use Tally\Exception\InvalidBenchmarkException;

/**
 * Reads a data provider, in whichever form it gives its data sets.
 *
 * @internal
 */
final class DataSets
{
	/**
	 * @param class-string $class the concrete class, which is what `static` means in the provider
	 * @param string|null $only with a name, other data sets may be left out
	 * @return Generator<int, DataSet>
	 */
	public static function provide(string $class, string $provider, ?string $only = null): Generator
	{
		$method = new ReflectionMethod($class, $provider);
		UserCode::seedRandom();
		$provided = $class::$provider();
		if (!is_iterable($provided)) {
			self::refuse($method, sprintf('returned %s. It must return an iterable.', get_debug_type($provided)));
		}
		foreach ($provided as $key => $value) {
			if ($value instanceof DataSet) {
				yield $value;
			} elseif (!is_int($key) && !is_string($key)) {
				self::refuse($method, sprintf('gave a key of type %s. A name is a string or an int.', get_debug_type($key)));
			} elseif (!is_array($value)) {
				$type = get_debug_type($value);
				self::refuse($method, "gave $type as the data set \"$key\". Give an array of arguments, like [\$value].");
			} elseif ($only === null || (string) $key === $only) {
				yield DataSet::named($key, $value);
			}
		}
	}

	/**
	 * The arguments in the order of the parameters. String keys are names of parameters.
	 *
	 * @param array<string, mixed> $given by name: parameters that have their values from elsewhere, and are left out
	 * @return list<mixed>
	 */
	public static function arguments(DataSet $dataSet, ReflectionMethod $benchmark, array $given = []): array
	{
		if (array_is_list($dataSet->arguments)) {
			return $dataSet->arguments;
		}
		$named = array_filter($dataSet->arguments, is_string(...), ARRAY_FILTER_USE_KEY);
		$arguments = array_values(array_diff_key($dataSet->arguments, $named));
		$parameters = array_diff_key(array_column($benchmark->getParameters(), null, 'name'), $given);
		foreach (array_slice($parameters, count($arguments)) as $parameter) {
			if (array_key_exists($parameter->name, $named)) {
				$arguments[] = $named[$parameter->name];
				unset($named[$parameter->name]);
			} elseif ($parameter->isDefaultValueAvailable()) {
				$arguments[] = $parameter->getDefaultValue();
			} else {
				break;
			}
		}
		if ($named !== []) {
			throw InvalidBenchmarkException::at($benchmark, sprintf(
				'The data set "%s" has the key "%s", which fits no parameter. Name them all, or give a list.',
				$dataSet->name,
				array_key_first($named),
			));
		}

		return $arguments;
	}

	public static function refuse(ReflectionMethod $provider, string $problem): never
	{
		throw InvalidBenchmarkException::at($provider, "The data provider $problem");
	}
}
