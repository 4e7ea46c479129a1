<?php declare(strict_types = 1);

// The launcher has a loader of its own, because the project's would run the project's code.
spl_autoload_register(static function (string $class): void {
	$prefix = 'Tally\\Launcher\\';
	if (str_starts_with($class, $prefix)) {
		require __DIR__ . '/' . substr($class, strlen($prefix)) . '.php';
	}
});
