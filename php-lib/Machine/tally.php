<?php declare(strict_types = 1);

// The configuration of the suite that "tally machine" times.
return Tally\Configuration::create()->withEnvironmentVariables([
	'HOME',
	'TMPDIR',
	'TALLY_DSN',
	// What PostgreSQL's client reads where the DSN is silent must be what the first connection read.
	...array_filter(array_keys(getenv()), static fn (string $name): bool => str_starts_with($name, 'PG')),
]);
