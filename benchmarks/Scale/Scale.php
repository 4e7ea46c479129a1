<?php declare(strict_types = 1);

namespace Tally\Benchmarks\Scale;

/**
 * Sets what list, compare and accept cost on a large suite against what PHP needs to load it.
 */
final class Scale
{
	private const ROUNDS = 3;

	private const LINE = "%-18s %-8s %8s%23s%23s%23s %7s\n";

	/** By command, how many budgets it may take. */
	private const ALLOWANCES = ['list' => 1, 'compare' => 1, 'accept' => 3];

	/**
	 * @param list<Shape> $shapes
	 */
	public function run(array $shapes): void
	{
		echo "10,000 cases. The budget is 3 loads of the suite and 10 starts of PHP; accept may take 3 budgets.\n",
			"For each command: its time, its share of what it may take, and its growth from 1,000 cases.\n\n";
		printf(self::LINE, 'Shape', 'Numbers', 'Budget', ...[...array_keys(self::ALLOWANCES), 'Memory']);
		foreach ($shapes as $shape) {
			echo $this->line($shape, hasNumbers: false);
			echo $this->line($shape, hasNumbers: true);
		}
	}

	private function line(Shape $shape, bool $hasNumbers): string
	{
		$small = $this->measure(new Project($shape, 1_000, $hasNumbers));
		$large = $this->measure(new Project($shape, 10_000, $hasNumbers));
		$budget = 3 * $large['load']->seconds + 10 * $large['start']->seconds;
		$cells = [$shape->value, $hasNumbers ? 'present' : 'none', sprintf('%.2f s', $budget)];
		$megabytes = 0;
		foreach (self::ALLOWANCES as $command => $allowance) {
			$seconds = $large[$command]->seconds;
			$share = 100 * $seconds / ($allowance * $budget);
			$cells[] = sprintf('%.2f s %4.0f%% %4.1fx', $seconds, $share, $seconds / $small[$command]->seconds);
			$megabytes = max($megabytes, $large[$command]->megabytes);
		}

		return vsprintf(self::LINE, [...$cells, sprintf('%.0f MB', $megabytes)]);
	}

	/**
	 * The commands take turns, so that a busy moment does not hit one of them alone.
	 *
	 * @return array<string, Cost>
	 */
	private function measure(Project $project): array
	{
		$tally = dirname(__DIR__, 2) . '/bin/tally';
		$commands = [
			'start' => ['-r', ''],
			'load' => ['-d', 'memory_limit=-1', __DIR__ . '/load.php'],
			'list' => [$tally, 'list'],
			'compare' => [$tally, 'compare', 'results.json'],
			'accept' => [$tally, 'accept', 'results.json'],
		];
		$costs = [];
		try {
			for ($round = 0; $round < self::ROUNDS; $round++) {
				$project->reset();
				foreach ($commands as $name => $arguments) {
					$costs[$name] = Cost::of($arguments, $project->folder)->best($costs[$name] ?? null);
				}
			}
		} finally {
			$project->remove();
		}

		return $costs;
	}
}
