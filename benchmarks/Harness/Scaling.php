<?php declare(strict_types = 1);

namespace Tally\Benchmarks\Harness;

/**
 * Tally against itself: one job on one core, and two jobs on two.
 */
final readonly class Scaling
{
	public function __construct(private Core $core)
	{
	}

	public function run(): void
	{
		echo "\n" . Row::Jobs->value . ': ' . Row::Jobs->title() . "\n";
		$this->compare('All library cases', '@library-');
		$this->compare('One long case, yaml', 'YamlBench::benchParse@long');
		$this->compare('One long case, loops', 'LoopsBench::benchCollatz@long');
	}

	private function compare(string $title, string $filter): void
	{
		$command = [PHP_BINARY, 'bin/tally', 'run', '--config=benchmarks/tally.php', '--format=csv', "--filter=$filter"];
		[$one, $numbers] = $this->core->time([...$command, '--jobs=1']);
		[$two, $numbersOnTwo] = $this->core->time([...$command, '--jobs=2'], withNeighbour: true);
		printf(
			"  %-22s %3d cases %7.2f s %7.2f s %6.2fx   %d with other numbers\n",
			$title,
			substr_count($numbers, "\n") - 1,
			$one,
			$two,
			$one / $two,
			count(array_diff(explode("\n", $numbers), explode("\n", $numbersOnTwo))),
		);
	}
}
