<?php declare(strict_types = 1);

// The least that any tool must do: load the suite in the working directory, and call its providers.
$count = 0;
foreach (glob('benchmarks/*.php') ?: [] as $file) {
	require $file;
	$provider = ['App\\' . basename($file, '.php'), 'sizes'];
	$dataSets = is_callable($provider) ? $provider() : [];
	assert(is_iterable($dataSets));
	$count += iterator_count($dataSets);
}
echo "$count data sets\n";
