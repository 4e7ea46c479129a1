<?php declare(strict_types = 1);

// Tally's own classes load without Composer.
spl_autoload_register(static function (string $class): void {
	if (!str_starts_with($class, 'Tally\\')) {
		return;
	}
	$file = dirname(__DIR__) . '/' . strtr(substr($class, strlen('Tally\\')), '\\', '/') . '.php';
	if (is_file($file)) {
		require $file;
	}
});
