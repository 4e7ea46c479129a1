<?php declare(strict_types = 1);

// Runs one command. A process of its own, since the kernel keeps one peak of memory for all children so far.

use Tally\Benchmarks\Harness\Core;

require __DIR__ . '/../Harness/Core.php';

[$seconds] = (new Core())->time(array_slice($argv ?? [], 1));
$usage = getrusage(1) ?: [];
echo json_encode([$seconds, $usage['ru_maxrss']]);
