<?php declare(strict_types = 1);

// Runs one case with nothing of Tally's but the extension, natively or under any Valgrind tool.
// Arguments: the file, its class, the method, its data provider, and the name of the data set.

use Tally\Attribute\Before;

if (is_file('vendor/autoload.php')) {
	require getcwd() . '/vendor/autoload.php';
}

/** @var array{string, string, class-string, string, string, string} $argv */
[, $file, $className, $method, $provider, $dataSet] = $argv;
require $file;
$class = new ReflectionClass($className);

/** @var iterable<string, list<mixed>> $dataSets */
$dataSets = $class->getMethod($provider)->invoke(null);
$arguments = iterator_to_array($dataSets)[$dataSet];

$benchmark = $class->newInstance();
foreach ($class->getMethods() as $hook) {
	if ($hook->getAttributes(Before::class) !== []) {
		$hook->invokeArgs($benchmark, $arguments);
	}
}
$closure = $class->getMethod($method)->getClosure($benchmark);
gc_collect_cycles();

Tally\Hooks\start();
Tally\Hooks\span('benchmark', $closure, $arguments);
Tally\Hooks\stop();
