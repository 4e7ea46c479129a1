<?php declare(strict_types = 1);

namespace Tally\Tests\Limits;

use Tally\Tests\Discovery\SuiteTestCase;
use Tally\Tests\Support\Project;
use Tally\Tests\Support\Result;

/**
 * Runs the command with a cap on each process's memory and CPU time. Unlike elapsed time, that does not depend on the load.
 */
abstract class LimitsTestCase extends SuiteTestCase
{
	protected int $mebibytes = 512;

	protected int $seconds = 10;

	/**
	 * @param array<string, string> $env
	 */
	final protected function capped(string $line, array $env = []): Result
	{
		// A build with ASan reserves terabytes of addresses, and is several times slower.
		$caps = getenv('TALLY_BUILDS') ? [] : ['prlimit', '--as=' . ($this->mebibytes << 20), "--cpu=$this->seconds"];

		return $this->project->run([...$caps, PHP_BINARY, Project::checkout('bin/tally'), ...explode(' ', $line)], $env);
	}

	final protected function assertCases(int $count): void
	{
		$result = $this->capped('list');
		self::assertSame([0, '', $count], [$result->exitCode, $result->stderr, substr_count($result->stdout, "\n")]);
	}

	/**
	 * @param array<string, string> $env
	 */
	final protected function assertNamesLimit(string $message, string $line = 'list', int $exitCode = 2, array $env = []): void
	{
		$result = $this->capped($line, $env);
		self::assertExitCode($exitCode, $result);
		self::assertStringContainsString($message, $result->stdout . $result->stderr);
		self::assertLessThan(5000, strlen($result->stdout . $result->stderr), 'The refusal repeats the input.');
	}

	/**
	 * @param string $body that of the provider
	 */
	final protected function writeProvider(string $body, string $attribute = '', string $class = 'ABench'): void
	{
		$this->writeCode(
			"$class.php",
			"class $class { static function sets() { $body } #[DataProvider('sets')] $attribute function benchIt(\$n = 0) {} }",
		);
	}

	/**
	 * What is added takes no room on the disk.
	 */
	final protected function resize(string $path, int $bytes): void
	{
		ftruncate(fopen($this->project->path($path), 'c'), $bytes);
	}
}
