<?php declare(strict_types = 1);

namespace Tally\Tests\Load;

use Tally\Tests\Support\Result;
use Tally\Tests\Support\Run;

abstract class PairTestCase extends LoadTestCase
{
	/**
	 * Starts "tally load --pair" on loopback, and waits for its invitation.
	 *
	 * @param list<string> $args
	 * @return array{Run, string}
	 */
	final protected function invite(array $args): array
	{
		$host = $this->project->start(['load', '--pair', '--listen=127.0.0.1', ...self::BRIEFLY, ...$args]);

		return [$host, self::await($host, '~^  vendor/bin/tally load --join=(\S+)\n~m')];
	}

	/**
	 * In a folder of its own, with no project.
	 */
	final protected function join(string $invitation): Run
	{
		return $this->newProject()->start(['load', "--join=$invitation"]);
	}

	/**
	 * @return string the pattern's last group, once the command has printed a match
	 */
	final protected static function await(Run $run, string $pattern): string
	{
		$run->waitUntil(static function () use ($run, $pattern, &$found): bool {
			return preg_match($pattern, $run->stdout() . $run->stderr(), $found) === 1;
		});

		return end($found);
	}

	final protected static function assertGivesUp(string $words, Result $result): void
	{
		self::assertExitCode(2, $result);
		self::assertStringContainsString($words, $result->stderr);
		self::assertSame('', $result->stdout);
	}
}
