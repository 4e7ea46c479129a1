<?php declare(strict_types = 1);

namespace Tally\Tests\History;

use Tally\Tests\Support\TestCase;

abstract class TransferTestCase extends TestCase
{
	protected const GIT = 'git -c user.name=Test -c user.email=test@example.com -c commit.gpgSign=false';

	/**
	 * Returns the output of a command that must pass.
	 */
	final protected function tally(string ...$arguments): string
	{
		$result = $this->project->tally($arguments);
		self::assertExitCode(0, $result);

		return $result->stdout;
	}

	final protected function shell(string $script): string
	{
		$result = $this->project->run(['sh', '-ec', $script]);
		self::assertExitCode(0, $result);

		return trim($result->stdout);
	}

	/**
	 * @return list<array{run: array<string, mixed>, results: list<array<string, mixed>>}>
	 */
	final protected function exported(string ...$options): array
	{
		return Exports::read($this->tally('history', 'export', ...$options));
	}

	/**
	 * @param list<array{run: array<string, mixed>, results: list<array<string, mixed>>}> $runs
	 */
	final protected function import(array $runs): string
	{
		$this->project->write('runs.jsonl', Exports::write($runs));

		return $this->tally('history', 'import', 'runs.jsonl');
	}

	final protected function assertRefused(string $message, string ...$arguments): void
	{
		$result = $this->project->tally($arguments);

		self::assertExitCode(2, $result);
		self::assertStringContainsString($message, $result->stderr);
	}
}
