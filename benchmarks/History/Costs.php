<?php declare(strict_types = 1);

namespace Tally\Benchmarks\History;

use Tally\Benchmarks\Harness\Core;

/**
 * What recording and reading cost with a large store. The sides take turns on one CPU, and their medians are shown.
 */
final readonly class Costs
{
	private const CASE = '::benchSort@size-100';

	public function __construct(private Archive $archive)
	{
	}

	public function show(): void
	{
		$store = $this->archive->store;
		printf("Store of 1,000 cases x 1,000 runs: %.1f MB\n", (int) filesize($store) / 1e6);
		// What the runs record must not change the store that is read.
		copy($store, "$store.copy");
		exec('sync');
		$run = ['run', '--jobs=1', '--format=json'];
		$one = [...$run, '--filter=' . self::CASE];
		$this->compare('Small suite, recorded and not', 9, [...$run, "--history=$store.copy"], [...$run, '--no-history']);
		$this->compare('One case, recorded and not', 21, [...$one, "--history=$store.copy"], [...$one, '--no-history']);
		unlink("$store.copy");
		$this->compare('History of one case, and --version', 41, ['history', self::CASE, "--history=$store"], ['--version']);
		$page = dirname($store) . '/graph.html';
		[$seconds] = $this->medians(3, ['graph', "--history=$store", "--output=$page"]);
		printf("Graph: %.1f MB in %.2f s\n", (int) filesize($page) / 1e6, $seconds);
	}

	/**
	 * @param list<string> $subject
	 * @param list<string> $reference
	 */
	private function compare(string $title, int $rounds, array $subject, array $reference): void
	{
		[$one, $other] = $this->medians($rounds, $subject, $reference);
		printf("%s: %.1f ms, %.1f ms, %.3fx\n", $title, $one * 1e3, $other * 1e3, $one / $other);
	}

	/**
	 * @param list<string> ...$commands
	 * @return list<float>
	 */
	private function medians(int $rounds, array ...$commands): array
	{
		$core = new Core();
		$times = [];
		for ($round = 0; $round < $rounds; $round++) {
			foreach ($round % 2 === 0 ? $commands : array_reverse($commands, true) as $side => $words) {
				[$times[$side][]] = $core->time(Archive::tally(...$words), $this->archive->project);
			}
		}

		return array_map(static function (array $seconds): float {
			sort($seconds);

			return $seconds[intdiv(count($seconds), 2)];
		}, array_values($times));
	}
}
