<?php declare(strict_types = 1);

namespace Tally\Tests\Discovery;

use Tally\Tests\Support\TestCase;

/**
 * Writes small suites, and checks all that a command prints about them.
 */
abstract class SuiteTestCase extends TestCase
{
	private const HEAD = '<?php declare(strict_types = 1); namespace App; use Tally\{Configuration, DataSet, Meter, '
		. 'ScratchDirectory}; use Tally\Attribute\{After, Before, DataProvider, Expected, ExpectedFor, Warmup}; ';

	/**
	 * The imports share the first line with the code, so that its lines keep their numbers.
	 */
	final protected function writeCode(string $path, string $code): void
	{
		$this->project->write($path, self::HEAD . $code);
	}

	/**
	 * A class named like the file, with an empty benchIt().
	 */
	final protected function writeBenchmark(string $path): void
	{
		$this->writeCode($path, 'class ' . basename($path, '.php') . ' { function benchIt() {} }');
	}

	/**
	 * @param list<string> $ids
	 */
	final protected function assertListed(array $ids, string ...$args): void
	{
		$this->assertOutcome([0, implode("\n", $ids) . "\n", ''], 'list', ...$args);
	}

	final protected function assertRefused(string $message, string ...$args): void
	{
		$this->assertOutcome([2, '', "$message\n"], ...$args);
	}

	/**
	 * @param array{int, string, string} $expected the exit code, stdout and stderr
	 */
	final protected function assertOutcome(array $expected, string ...$args): void
	{
		$result = $this->project->tally($args);
		self::assertSame($expected, [$result->exitCode, $result->stdout, $result->stderr]);
	}

	/**
	 * @return array<string, array<string, mixed>> the cases of a run, by ID
	 */
	final protected function runCases(int $exitCode, string ...$args): array
	{
		$result = $this->project->tally(['run', '--format=json', ...$args]);
		self::assertExitCode($exitCode, $result);

		return array_column($result->json()['cases'], null, 'id');
	}
}
