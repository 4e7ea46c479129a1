<?php declare(strict_types = 1);

use Tally\Configuration;

return Configuration::create()
	->withPaths([__DIR__])
	->withIniEntries(file(__DIR__ . '/settings.ini', FILE_IGNORE_NEW_LINES) ?: []);
