<?php declare(strict_types = 1);

use Tally\Benchmarks\Scale\Scale;
use Tally\Benchmarks\Scale\Shape;

require __DIR__ . '/../vendor/autoload.php';

$shapes = array_map(Shape::tryFrom(...), array_slice($argv ?? [], 1));
if (in_array(null, $shapes, true)) {
	fwrite(STDERR, 'The shapes are ' . implode(', ', array_column(Shape::cases(), 'value')) . ".\n");
	exit(2);
}
// Writing 10,000 files over and over takes longer than all other shapes together, so that one runs only by name.
$usual = array_filter(Shape::cases(), static fn (Shape $shape): bool => $shape !== Shape::OneMethod);
(new Scale())->run($shapes ?: array_values($usual));
