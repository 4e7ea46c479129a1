<?php declare(strict_types = 1);

namespace Tally\Tests\Accept;

use Tally\Tests\Discovery\SuiteTestCase;
use Tally\Tests\Support\Result;

/**
 * Accepts results that the test makes up, so that it knows every number and nothing needs counting.
 */
abstract class AcceptTestCase extends SuiteTestCase
{
	protected const NUMBERS = "instructions: '1.500K', cycles: '2.500M', memory: '3.000KiB'";

	/**
	 * Every case measures NUMBERS, but the instructions of benchPower2@10 grow with 10^2, and so on.
	 *
	 * @param list<string> $metrics
	 */
	final protected function writeResults(string $on = 'default', array $metrics = ['instructions', 'cycles', 'memory']): void
	{
		$listed = $this->project->tally(['list']);
		self::assertExitCode(0, $listed);
		$cases = [];
		foreach (explode("\n", rtrim($listed->stdout, "\n")) as $id) {
			$growth = preg_match('~Power(\d).*@(\d+)$~', $id, $found) === 1 ? $found[2] ** $found[1] : 1;
			$cases[$id] = ['instructions' => 1500 * $growth, 'cycles' => 2_500_000, 'memory' => 3072];
		}
		$run = ['on' => $on, 'metrics' => $metrics, 'shards' => 1, 'environment' => ['php' => '8.2.0 NTS']];
		$results = ['format' => 'tally-results', 'version' => 1, 'shard' => 1, 'run' => $run, 'cases' => $cases];
		$this->project->write('results/tally-results.json', json_encode($results));
	}

	final protected function accept(string ...$args): Result
	{
		$result = $this->project->tally(['accept', 'results', ...$args]);
		self::assertExitCode(0, $result);

		return $result;
	}

	/**
	 * Also proves that the dry run's patch does the same, and that nothing is left to accept.
	 *
	 * @param array<string, string> $before texts by path
	 * @return array<string, string> the same after accepting
	 */
	final protected function acceptFiles(array $before): array
	{
		$this->writeFiles($before);
		$this->writeResults();
		$this->project->write('accept.patch', $this->accept('--dry-run')->stdout);
		self::assertSame($before, $this->readFiles($before));
		$this->git('apply', '--whitespace=nowarn', 'accept.patch');
		$patched = $this->readFiles($before);

		$this->writeFiles($before);
		$this->accept();
		self::assertSame($patched, $this->readFiles($before));
		self::assertSame("There is nothing to accept.\n", $this->accept()->stdout);
		self::assertSame($patched, $this->readFiles($before));
		self::assertExitCode(0, $this->project->tally(['compare', 'results', '--strict']));

		return $patched;
	}

	final protected function git(string ...$args): void
	{
		$isolated = ['GIT_CONFIG_GLOBAL' => '/dev/null', 'GIT_CONFIG_NOSYSTEM' => '1'];
		self::assertExitCode(0, $this->project->run(['git', ...$args], $isolated));
	}

	/**
	 * @param array<string, string> $files
	 */
	private function writeFiles(array $files): void
	{
		foreach ($files as $path => $text) {
			$this->project->write($path, $text);
		}
	}

	/**
	 * @param array<string, string> $files
	 * @return array<string, string>
	 */
	private function readFiles(array $files): array
	{
		return array_combine(array_keys($files), array_map($this->project->read(...), array_keys($files)));
	}
}
