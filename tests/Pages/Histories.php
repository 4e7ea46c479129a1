<?php declare(strict_types = 1);

namespace Tally\Tests\Pages;

use Tally\Tests\Support\Project;
use Tally\Tests\Support\TestCase;

/**
 * Histories with chosen numbers, which reach the store through "tally history import".
 */
final class Histories
{
	/**
	 * Makes a repository with a commit for each subject, a day apart from 2 January 2024.
	 *
	 * @param list<string> $subjects
	 * @param array<int, string> $tags by the number of the commit
	 * @return list<string> the commits
	 */
	public static function commit(Project $project, array $subjects, array $tags = [], string $branch = 'main'): array
	{
		$stream = '';
		foreach ($subjects as $i => $subject) {
			$stream .= sprintf(
				"commit refs/heads/%s\nmark :%d\ncommitter Test <test@example.invalid> %d +0000\ndata %d\n%s\n",
				$branch,
				$i + 1,
				1704196800 + 86400 * $i,
				strlen($subject),
				$subject,
			);
			$stream .= isset($tags[$i]) ? sprintf("reset refs/tags/%s\nfrom :%d\n", $tags[$i], $i + 1) : '';
		}
		$script = 'git init -q -b "$0" && git fast-import --quiet <commits && git rev-list --reverse HEAD';
		$result = $project->write('commits', $stream)->run(['sh', '-c', $script, $branch]);
		TestCase::assertSame(0, $result->exitCode, $result->describe());

		return explode("\n", trim($result->stdout));
	}

	/**
	 * @param iterable<array{array<string, mixed>, list<array<string, mixed>>}> $runs the facts and the results of each
	 */
	public static function import(Project $project, iterable $runs): void
	{
		$file = fopen($project->path('runs.jsonl'), 'w');
		$write = static fn (array ...$lines) => fwrite($file, implode("\n", array_map(json_encode(...), $lines)) . "\n");
		$write(['format' => 'tally-history', 'version' => 1]);
		$count = 0;
		foreach ($runs as [$facts, $results]) {
			$facts += ['instrument' => 'count', 'startedAt' => ++$count * 1000000, 'environment' => ['php' => '8.2.1']];
			$results = array_map(static fn (array $result) => $result + ['checksum' => 'a'], $results);
			$write(['run' => $facts, 'cases' => count($results)], ...$results);
		}
		$write(['runs' => $count]);
		fclose($file);
		$result = $project->tally(['history', 'import', 'runs.jsonl']);
		TestCase::assertSame(0, $result->exitCode, $result->describe());
	}
}
