<?php declare(strict_types = 1);

namespace Tally\Tests\Machine;

use Tally\Tests\Faults\FaultsTestCase;
use Tally\Tests\Support\Result;

/**
 * The parent class checks that no process and no temporary file is left.
 */
abstract class MachineTestCase extends FaultsTestCase
{
	protected const BRIEFLY = 'machine --quick --phase=20ms';

	/**
	 * @param array<string, string|null> $env
	 */
	final protected function rate(int $exitCode, string $options, array $env = []): Result
	{
		return $this->tally($exitCode, self::BRIEFLY . " --format=json $options", env: $env + ['TALLY_DSN' => null]);
	}

	/**
	 * @return array<string, int|float> a stage's figures in that unit, by name
	 */
	final protected static function figures(Result $result, string $stage, string $unit): array
	{
		$figures = $result->json()['stages'][$stage]['figures'];

		return array_column(array_filter($figures, static fn (array $it): bool => $it['unit'] === $unit), 'value', 'name');
	}

	/**
	 * @return array<string, string>
	 */
	final protected static function statuses(Result $result): array
	{
		$statuses = array_map(static fn (array $stage): string => $stage['status'], $result->json()['stages']);

		return array_diff($statuses, ['skipped']);
	}

	/**
	 * Puts a script in the place of a program.
	 *
	 * @return array<string, string> the environment that finds it
	 */
	final protected function replace(string $program, string $script): array
	{
		$this->project->write("tools/$program", "#!/bin/sh\n$script\n");
		chmod($this->project->path("tools/$program"), 0755);

		return ['PATH' => $this->project->path('tools') . ':' . getenv('PATH')];
	}
}
