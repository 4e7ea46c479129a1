<?php declare(strict_types = 1);

namespace Tally\Benchmarks\Timing;

use RuntimeException;
use Tally\Benchmarks\Harness\Core;

/**
 * Counts how often "tally time --quick --against" is wrong. Each comparison is a command of its own.
 */
final readonly class Trials
{
	private const MOST_FALSE_PERCENT = 9;
	private const LEAST_FOUND_PERCENT = 90;

	/** It ends when its input does, so it cannot outlive this process. */
	private const SPINNER = 'stream_set_blocking(STDIN, false);'
		. 'while (fgetc(STDIN) === false && !feof(STDIN)) { for ($i = 0; $i < 100000; $i++) { md5("$i"); } }';

	/** @var list<Subject> */
	private array $subjects;

	public function __construct(private int $count)
	{
		$this->subjects = array_map(static fn (Work $work): Subject => new Subject($work), Work::cases());
	}

	/**
	 * @param list<bool> $loads for each, whether another core is kept busy
	 * @return bool whether all targets were met
	 */
	public function run(array $loads): bool
	{
		$isMet = true;
		foreach ($loads as $isBusy) {
			$spinner = $isBusy ? $this->occupyCore() : null;
			echo 'The other core ', $isBusy ? 'busy' : 'idle', "\n";
			$false = $this->count - $this->countRight('Identical code', false, 'unchanged');
			$found = $this->countRight('10% more work', true, 'slower');
			$isMet = $isMet && 100 * $false <= self::MOST_FALSE_PERCENT * $this->count
				&& 100 * $found >= self::LEAST_FOUND_PERCENT * $this->count;
			if ($spinner !== null) {
				proc_terminate($spinner[0]);
				proc_close($spinner[0]);
			}
		}
		printf(
			"%s: at most %d%% false verdicts, and at least %d%% of the slowdowns found\n",
			$isMet ? 'Met' : 'MISSED',
			self::MOST_FALSE_PERCENT,
			self::LEAST_FOUND_PERCENT,
		);

		return $isMet;
	}

	/**
	 * @return array{resource, mixed} the process, and the pipes that keep it going
	 */
	private function occupyCore(): array
	{
		$process = proc_open((new Core())->pin([PHP_BINARY, '-n', '-r', self::SPINNER]), [['pipe', 'r']], $pipes)
			?: throw new RuntimeException('Cannot start taskset.');

		return [$process, $pipes];
	}

	private function countRight(string $title, bool $isSlower, string $expected): int
	{
		$wrong = [];
		$start = hrtime(true);
		for ($trial = 0; $trial < $this->count; $trial++) {
			$subject = $this->subjects[$trial % count($this->subjects)];
			$verdict = $subject->compare($isSlower);
			if ($verdict !== $expected) {
				$wrong[] = "{$subject->work->value} $verdict";
			}
		}
		$right = $this->count - count($wrong);
		$seconds = (hrtime(true) - $start) / 1e9 / $this->count;
		printf("  %-15s %s in %d of %d, %.2f s each\n", "$title:", $expected, $right, $this->count, $seconds);
		foreach (array_count_values($wrong) as $mistake => $times) {
			echo "    $mistake: $times\n";
		}

		return $right;
	}
}
