<?php declare(strict_types = 1);

namespace Tally\Tests\Complexity;

use Tally\Tests\Discovery\SuiteTestCase;

/**
 * Writes the class App\ABench, all on line 1.
 */
abstract class ComplexityTestCase extends SuiteTestCase
{
	/**
	 * A benchmark with one data set for each size, named by it, that loops as often as the size's entry says.
	 *
	 * @param array<int, int> $rounds by size
	 */
	final protected static function looping(string $name, string $attributes, array $rounds): string
	{
		$sets = implode(' ', array_map(static fn (int $n): string => "yield $n => [$n, $rounds[$n]];", array_keys($rounds)));

		return self::method($name, $attributes, $sets, '$n, $rounds', 'while ($rounds--);');
	}

	final protected static function method(
		string $name,
		string $attributes,
		string $provider,
		string $parameters = '$n',
		string $body = '',
	): string {
		return "static function of$name() { $provider } "
			. "#[DataProvider('of$name')] #[$attributes] function bench$name($parameters) { $body } ";
	}

	final protected function writeClass(string ...$members): void
	{
		$this->writeCode('ABench.php', 'use Tally\Attribute\{Complexity, Constant, Exponential, Linear, Linearithmic, '
			. 'Logarithmic, Polynomial, Quadratic, RelativeTolerance}; class ABench { ' . implode('', $members) . '}');
	}

	/**
	 * @return array<string, array<string, mixed>> the cases of a run, by what follows "bench" in their IDs
	 */
	final protected function runClass(int $exitCode, string ...$args): array
	{
		$cases = $this->runCases($exitCode, ...$args);

		return array_combine(str_replace('App\ABench::bench', '', array_keys($cases)), $cases);
	}
}
