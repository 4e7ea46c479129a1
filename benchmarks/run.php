<?php declare(strict_types = 1);

use Tally\Benchmarks\Harness\Harness;
use Tally\Benchmarks\Harness\Options;

require __DIR__ . '/../vendor/autoload.php';

chdir(dirname(__DIR__));
try {
	$options = Options::parse(array_slice($argv ?? [], 1));
	(new Harness($options))->run();
} catch (InvalidArgumentException $exception) {
	fwrite(STDERR, $exception->getMessage() . "\n\n" . Options::usage());
	exit(2);
} catch (RuntimeException $exception) {
	fwrite(STDERR, $exception->getMessage() . "\n");
	exit(1);
}
