<?php declare(strict_types = 1);

namespace Tally\Tests\Attributes;

use Tally\Tests\Discovery\SuiteTestCase;

abstract class AttributesTestCase extends SuiteTestCase
{
	/**
	 * Its code can call note() to add a line to the log.
	 */
	final protected function writeSuite(string $code): void
	{
		$this->writeCode(
			'ABench.php',
			'use Tally\Attribute\{BeforeCall, BeforeSample, Group, Linear, Once, Params, Skip}; '
				. 'function note(string $line) { file_put_contents(__DIR__ . "/log", "$line\n", FILE_APPEND); } '
				. $code,
		);
	}

	/**
	 * @return list<string> what the command had the suite note
	 */
	final protected function logOf(string ...$args): array
	{
		$this->project->write('log', '');
		self::assertExitCode(0, $this->project->tally($args));

		return file($this->project->path('log'), FILE_IGNORE_NEW_LINES);
	}

	/**
	 * @param list<string> $names without the class
	 */
	final protected function assertCases(array $names, string ...$args): void
	{
		$this->assertListed(array_map(static fn (string $name): string => "App\\ABench::$name", $names), ...$args);
	}
}
