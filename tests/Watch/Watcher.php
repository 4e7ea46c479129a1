<?php declare(strict_types = 1);

namespace Tally\Tests\Watch;

use Tally\Tests\Support\Project;
use Tally\Tests\Support\Run;
use Tally\Tests\Support\TestCase;

/**
 * A running "tally watch --format=json", and what it has told so far.
 */
final class Watcher
{
	public readonly Run $run;

	/** @var array<string, array<string, mixed>> the latest of each case, by ID */
	public array $cases = [];

	private int $linesRead = 0;

	/**
	 * @param list<string> $options
	 * @param array<string, string> $env
	 */
	public function __construct(private readonly Project $project, array $options = [], private readonly array $env = [])
	{
		$this->run = $project->start(['watch', '--format=json', ...$options], $env);
	}

	/**
	 * In one step, so that it makes one line however slow the machine is.
	 *
	 * @return array<string, mixed> that line
	 */
	public function save(string $path, string $text): array
	{
		$this->replace($path, $text);

		return $this->next();
	}

	public function replace(string $path, string $text): void
	{
		$this->project->write("$path.new", $text);
		rename($this->project->path("$path.new"), $this->project->path($path));
	}

	/**
	 * @return array<string, mixed> with its cases by ID
	 */
	public function next(): array
	{
		$this->run->waitUntil(fn (): bool => substr_count($this->run->stdout(), "\n") > $this->linesRead);
		$line = json_decode(explode("\n", $this->run->stdout())[$this->linesRead++], true, flags: JSON_THROW_ON_ERROR);
		$line['cases'] = array_column($line['cases'], null, 'id');
		$this->cases = $line['cases'] + array_diff_key($this->cases, array_flip($line['removed']));
		ksort($this->cases);

		return $line;
	}

	/**
	 * For a change in several steps, each of which may get a line.
	 */
	public function catchUpWithColdRun(): void
	{
		$cold = $this->coldRun();
		do {
			$line = $this->next();
		} while ($line['problem'] !== null || self::essentials($this->cases) !== $cold);
	}

	public function assertEqualsColdRun(string ...$options): void
	{
		TestCase::assertSame($this->coldRun(...$options), self::essentials($this->cases));
	}

	/**
	 * @return list<int> the orchestrator, and all below it
	 */
	public function processes(?int $root = null): array
	{
		$root ??= $this->run->pid;
		$children = preg_split('~ ~', (string) @file_get_contents("/proc/$root/task/$root/children"), flags: PREG_SPLIT_NO_EMPTY);

		return array_merge([$root], ...array_map(fn (string $child): array => $this->processes((int) $child), $children));
	}

	/**
	 * @return list<int>
	 */
	public function processesNamed(string $word): array
	{
		$matches = static fn (int $pid): bool => str_contains((string) @file_get_contents("/proc/$pid/cmdline"), $word);

		return array_values(array_filter($this->processes(), $matches));
	}

	/**
	 * @return array<string, array<string, mixed>>
	 */
	private function coldRun(string ...$options): array
	{
		return self::essentials($this->project->tally(['run', '--format=json', ...$options], $this->env)->json()['cases']);
	}

	/**
	 * @param array<array<string, mixed>> $cases
	 * @return array<string, array<string, mixed>>
	 */
	private static function essentials(array $cases): array
	{
		$kept = array_flip(['status', 'measured', 'expected', 'cause']);
		$byId = array_column($cases, null, 'id');
		$essentials = array_map(static fn (array $case): array => array_intersect_key($case, $kept), $byId);
		ksort($essentials);

		return $essentials;
	}
}
