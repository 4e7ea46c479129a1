<?php declare(strict_types = 1);

// Try it with: bin/tally run --config=examples/tally.php

use Tally\Configuration;

return Configuration::create()
	->withPaths([__DIR__])
	->withBootstrap(__DIR__ . '/bootstrap.php')
	->withIniEntries(['memory_limit=256M'])
	->withTimeLimits(native: 10, counted: 120);
