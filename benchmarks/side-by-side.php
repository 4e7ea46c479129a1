<?php declare(strict_types = 1);

use Tally\Benchmarks\SideBySide\Sides;
use Tally\Benchmarks\SideBySide\Suite;
use Tally\Launcher\Files;

require __DIR__ . '/../vendor/autoload.php';

// The least, the median and the most.
$summarize = static function (array $times): array {
	/** @var list<float> $times */
	sort($times);
	$last = count($times) - 1;

	return [$times[0], ($times[intdiv($last, 2)] + $times[intdiv($last + 1, 2)]) / 2, $times[$last]];
};

$program = ($argv[1] ?? '') === '' ? null : (realpath($argv[1]) ?: throw new RuntimeException("There is no $argv[1]."));
$suite = new Suite(sys_get_temp_dir() . '/tally-side-by-side-' . bin2hex(random_bytes(6)), iterations: 3);
$ours = $theirs = [];
$ourSeconds = $theirSeconds = 0;
$hasSameHooks = true;
try {
	$sides = new Sides($suite);
	// In turns, so that a change in the machine's speed reaches both sides.
	for ($turn = 0; $turn < 10; $turn++) {
		$start = hrtime(true);
		foreach ($program === null ? $sides->recipe() : $sides->phpBench($program) as $id => $times) {
			$theirs[$id] = [...$theirs[$id] ?? [], ...$times];
		}
		$theirSeconds += (hrtime(true) - $start) / 1e9;
		$theirLog = $suite->takeLog();
		$start = hrtime(true);
		foreach ($sides->tally() as $id => $times) {
			$ours[$id] = [...$ours[$id] ?? [], ...$times];
		}
		$ourSeconds += (hrtime(true) - $start) / 1e9;
		$hasSameHooks = $suite->takeLog() === $theirLog && $hasSameHooks;
	}
} finally {
	Files::remove($suite->folder);
}

$hasSameCases = array_map(count(...), $ours) === array_map(count(...), $theirs);
$agreeing = 0;
printf("%-24s %12s %12s %7s\n", 'Median, ns', 'Tally', $program === null ? 'Recipe' : 'PHPBench', 'Ratio');
foreach (array_intersect_key($ours, $theirs) as $id => $times) {
	[$ourLeast, $ourMedian, $ourMost] = $summarize($times);
	[$least, $median, $most] = $summarize($theirs[$id]);
	$agrees = $ourMedian >= $least && $ourMedian <= $most && $median >= $ourLeast && $median <= $ourMost;
	$agreeing += (int) $agrees;
	printf("%-24s %12.0f %12.0f %7.3f%s\n", $id, $ourMedian, $median, fdiv($ourMedian, $median), $agrees ? '' : '  apart');
}
printf("\nSame cases and numbers of samples: %s\n", $hasSameCases ? 'yes' : 'NO');
printf("Same hooks, in the same order: %s\n", $hasSameHooks ? 'yes' : 'NO');
printf("Each median within the range of the other side's samples: %d of %d\n", $agreeing, count($ours));
printf("Tally took %.2f s, the other side %.2f s: ratio %.2f\n", $ourSeconds, $theirSeconds, $ourSeconds / $theirSeconds);
exit($hasSameCases && $hasSameHooks ? 0 : 1);
