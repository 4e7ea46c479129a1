<?php declare(strict_types = 1);

use Tally\Benchmarks\Scale\Scale;
use Tally\Benchmarks\Scale\Shape;

require __DIR__ . '/../vendor/autoload.php';

$shapes = array_map(Shape::tryFrom(...), array_slice($argv ?? [], 1));
if (in_array(null, $shapes, true)) {
	fwrite(STDERR, 'The shapes are ' . implode(', ', array_column(Shape::cases(), 'value')) . ".\n");
	exit(2);
}
(new Scale())->run($shapes ?: Shape::cases());
