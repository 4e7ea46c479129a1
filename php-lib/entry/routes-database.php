<?php declare(strict_types = 1);

// Makes the database for routes.php, or tells the orchestrator what this PHP lacks.

use Tally\Launcher\PackageManager;
use Tally\Launcher\Platform;
use Tally\Launcher\User;

require __DIR__ . '/autoload.php';

if (extension_loaded('pdo_sqlite')) {
	(new PDO('sqlite:' . getenv('TALLY_LOAD_DATABASE')))->exec('PRAGMA synchronous = OFF; PRAGMA user_version = 1');
} else {
	file_put_contents(
		'php://fd/3',
		"With no URL, Tally serves the standard routes on SQLite, and this PHP lacks the extension pdo_sqlite. To install:\n\n  "
			. PackageManager::of(Platform::release())->command(['pdo_sqlite'], User::current()->id === 0),
	);
}
