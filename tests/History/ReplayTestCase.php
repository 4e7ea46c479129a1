<?php declare(strict_types = 1);

namespace Tally\Tests\History;

use Tally\Tests\Against\AgainstTestCase;
use Tally\Tests\Support\Result;

abstract class ReplayTestCase extends AgainstTestCase
{
	/**
	 * Makes a repository with one line of commits, and checks out the last.
	 *
	 * @param array<string, array<string, string|null>> $commits by subject, the files that each writes or deletes
	 */
	final protected function import(array $commits): void
	{
		$data = static fn (string $text): string => 'data ' . strlen($text) . "\n$text\n";
		$stream = '';
		$time = 1700000000;
		foreach ($commits as $subject => $files) {
			$time += 3600;
			$stream .= "commit refs/heads/main\ncommitter Test <test@example.com> $time +0000\n" . $data($subject);
			foreach ($files as $path => $text) {
				$stream .= $text === null ? "D $path\n" : "M 100644 inline $path\n" . $data($text);
			}
		}
		$this->project->write('stream', $stream);
		$this->shell('git init -qb main; git fast-import --quiet <stream; rm stream; git reset -q --hard');
	}

	final protected function replay(string ...$args): Result
	{
		return $this->tally(['replay', '--format=json', ...$args]);
	}

	/**
	 * @return array<string, array<string, mixed>> by the commit's subject and the method's name after "bench"
	 */
	final protected static function column(Result $replay, string $key): array
	{
		$table = [];
		foreach ($replay->json()['commits'] as $commit) {
			$names = preg_replace('~^.*::bench~', '', array_column($commit['cases'], 'id'));
			$table[explode(' ', $commit['title'], 2)[1]] = array_combine($names, array_column($commit['cases'], $key));
		}

		return $table;
	}

	/**
	 * @return array<string, string> for each commit's subject, the first letter of each case's status
	 */
	final protected static function letters(Result $replay): array
	{
		$letters = static fn (array $statuses): string => implode(preg_replace('~(?<=.).~', '', $statuses));

		return array_map($letters, self::column($replay, 'status'));
	}
}
