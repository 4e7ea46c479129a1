<?php declare(strict_types = 1);

use Tally\Benchmarks\Timing\Trials;

require __DIR__ . '/../vendor/autoload.php';

$given = array_slice($argv ?? [], 1);
$count = 100;
$loads = [false, true];
foreach ($given as $flag) {
	if (preg_match('~^--comparisons=([1-9]\d{0,4})$~', $flag, $match) === 1) {
		$count = (int) $match[1];
	} elseif ($flag === '--idle' || $flag === '--busy') {
		$loads = [$flag === '--busy'];
	} else {
		fwrite(STDERR, "The flags are --comparisons=<n>, --idle and --busy.\n");
		exit(2);
	}
}
exit((new Trials($count))->run($loads) ? 0 : 1);
