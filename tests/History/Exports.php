<?php declare(strict_types = 1);

namespace Tally\Tests\History;

/**
 * Writes and reads the JSON lines of "tally history export".
 */
final class Exports
{
	/**
	 * @param array<string, mixed> $facts
	 * @param array<string, int|null> $instructions by case; null for one that failed
	 * @return array{run: array<string, mixed>, results: list<array<string, mixed>>}
	 */
	public static function run(int $startedAt, array $facts = [], array $instructions = ['A::a' => 100]): array
	{
		$usual = [
			'instrument' => 'count', 'startedAt' => $startedAt * 1_000_000, 'commit' => null, 'branch' => null,
			'changes' => null, 'replayed' => false, 'commandLine' => 'tally run', 'tags' => [],
			'settings' => ['on' => 'default'], 'environment' => ['php' => '8.2.0 NTS'], 'machine' => null,
		];
		$results = [];
		foreach ($instructions as $id => $count) {
			$results[] = ['id' => $id, 'checksum' => 'c0de'] + ($count === null ? [] : ['instructions' => $count]);
		}

		return ['run' => array_replace($usual, $facts), 'results' => $results];
	}

	/**
	 * @param list<array{run: array<string, mixed>, results: list<array<string, mixed>>}> $runs
	 */
	public static function write(array $runs): string
	{
		$lines = [['format' => 'tally-history', 'version' => 1]];
		foreach ($runs as $run) {
			array_push($lines, ['run' => $run['run'], 'cases' => count($run['results'])], ...$run['results']);
		}

		return implode("\n", array_map(json_encode(...), [...$lines, ['runs' => count($runs)]])) . "\n";
	}

	/**
	 * @return list<array{run: array<string, mixed>, results: list<array<string, mixed>>}>
	 */
	public static function read(string $text): array
	{
		$runs = [];
		foreach (array_slice(explode("\n", trim($text)), 1, -1) as $line) {
			$value = json_decode($line, true, flags: JSON_THROW_ON_ERROR);
			if (isset($value['run'])) {
				$runs[] = ['run' => $value['run'], 'results' => []];
			} else {
				$runs[array_key_last($runs)]['results'][] = $value;
			}
		}

		return $runs;
	}
}
