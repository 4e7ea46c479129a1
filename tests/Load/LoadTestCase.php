<?php declare(strict_types = 1);

namespace Tally\Tests\Load;

use Tally\Tests\Support\Result;
use Tally\Tests\Support\TestCase;

abstract class LoadTestCase extends TestCase
{
	/** A route then takes about half a second. A later option of the same name overrules one of these. */
	protected const BRIEFLY = ['--phase=100ms', '--max-connections=2'];

	/**
	 * Runs "tally load" briefly.
	 *
	 * @param list<string> $args
	 * @param array<string, string|null> $env
	 */
	final protected function load(array $args, array $env = []): Result
	{
		return $this->project->tally(['load', ...self::BRIEFLY, ...$args], $env + ['TALLY_LOAD_TOKEN' => null]);
	}

	/**
	 * @param list<string> $args
	 * @param array<string, string|null> $env
	 * @return array<mixed> the report
	 */
	final protected function loadJson(int $exitCode, array $args, array $env = []): array
	{
		$result = $this->load(['--format=json', ...$args], $env);
		self::assertExitCode($exitCode, $result);

		return $result->json();
	}
}
