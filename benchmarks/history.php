<?php declare(strict_types = 1);

use Tally\Benchmarks\History\Archive;
use Tally\Benchmarks\History\Costs;

require __DIR__ . '/../vendor/autoload.php';

$archive = new Archive(dirname(__DIR__) . '/build/obj/history');
$archive->make(dirname(__DIR__) . '/build/obj/orchestrator/fill-history');
echo "The project is $archive->project, and its store $archive->store.\n";
if (!in_array('--generate', $argv ?? [], true)) {
	(new Costs($archive))->show();
}
