<?php declare(strict_types = 1);

namespace Tally\Benchmarks\Harness;

use Tally\Launcher\Files;

/**
 * Tally against itself: a plain count of one case, and its profile with the page.
 */
final readonly class ProfileCost
{
	public function __construct(private Core $core)
	{
	}

	/**
	 * @param array<Workload> $workloads
	 */
	public function run(array $workloads): void
	{
		echo "\n" . Row::Profile->value . ': ' . Row::Profile->title() . "\n";
		foreach ($workloads as $workload) {
			$selection = ['--config=' . $workload->configuration(), ...$workload->files()];
			$this->compare("$workload->value, 100M", '@library-1', $selection);
			$this->compare("$workload->value, 1B", '@long', $selection);
		}
		$this->compare('One small case', '::benchSort@size-10', ['--config=benchmarks/tally.php']);
		$this->compare('10M tiny calls', 'Calls', ['--config=benchmarks/tally.php', 'benchmarks/Calls']);
	}

	/**
	 * @param list<string> $selection
	 */
	private function compare(string $title, string $filter, array $selection): void
	{
		$folder = sys_get_temp_dir() . '/tally-profiles-' . getmypid();
		$filter = '/' . preg_quote($filter) . (str_contains($filter, '@') ? '$/' : '/');
		$time = fn (string ...$words): float => $this->core->time(
			[PHP_BINARY, 'bin/tally', ...array_values($words), ...$selection],
			withNeighbour: true,
		)[0];
		try {
			$plain = $time('run', "--filter=$filter");
			$php = $time('profile', "--output=$folder", $filter);
			$native = $time('profile', "--output=$folder", '--native', $filter);
		} finally {
			Files::remove($folder);
		}
		printf("  %-22s %6.2f s %6.2f s %5.2fx %6.2f s %5.2fx\n", $title, $plain, $php, $php / $plain, $native, $native / $plain);
	}
}
