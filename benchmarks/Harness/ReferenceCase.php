<?php declare(strict_types = 1);

namespace Tally\Benchmarks\Harness;

use ReflectionClass;
use Tally\Attribute\DataProvider;

/**
 * A case as the reference finds it, by reflection and without asking Tally.
 */
final readonly class ReferenceCase
{
	/**
	 * @param list<string> $arguments those of reference/case.php
	 */
	private function __construct(public array $arguments)
	{
	}

	/**
	 * @return array<string, self> by ID
	 */
	public static function find(Workload $workload, string $filter): array
	{
		$cases = [];
		foreach ($workload->files() as $file) {
			/** @var class-string $class */
			$class = 'Tally\\Benchmarks\\' . basename(dirname($file)) . '\\' . basename($file, '.php');
			$cases += iterator_to_array(self::ofClass($file, new ReflectionClass($class)));
		}

		return array_filter($cases, static fn (string $id): bool => str_contains($id, $filter), ARRAY_FILTER_USE_KEY);
	}

	/**
	 * @param ReflectionClass<object> $class
	 * @return iterable<string, self>
	 */
	private static function ofClass(string $file, ReflectionClass $class): iterable
	{
		foreach ($class->getMethods() as $method) {
			foreach ($method->getAttributes(DataProvider::class) as $attribute) {
				/** @var string $provider */
				$provider = $attribute->getArguments()[0];
				/** @var iterable<string, mixed> $dataSets */
				$dataSets = $class->getMethod($provider)->invoke(null);
				foreach ($dataSets as $name => $arguments) {
					$id = "$class->name::$method->name@$name";

					yield $id => new self([$file, $class->name, $method->name, $provider, $name]);
				}
			}
		}
	}
}
