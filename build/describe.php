<?php declare(strict_types = 1);

// Tells the Makefile and the build scripts what the launcher expects, so that names and hashes have one definition.

use Tally\Launcher\Part;
use Tally\Launcher\PhpTools;
use Tally\Launcher\SetupException;

require __DIR__ . '/../php-lib/Launcher/autoload.php';

$tools = static fn (): PhpTools => PhpTools::find() ?? throw new SetupException(
	'No phpize and php-config belong to ' . PHP_BINARY . '. Install the development package of PHP ' . PHP_VERSION . '.',
);

try {
	echo match (implode(' ', array_slice($argv ?? [], 1))) {
		'programs output' => Part::Programs->output(),
		'programs hash' => Part::Programs->hash(dirname(__DIR__)),
		'hooks output' => Part::Hooks->output(),
		'hooks hash' => Part::Hooks->hash(dirname(__DIR__)),
		'generator hash' => Part::Generator->hash(dirname(__DIR__)),
		'phpize' => $tools()->phpize,
		'php-config' => $tools()->phpConfig,
		default => throw new SetupException(
			'Usage: describe.php (programs|hooks) (output|hash) | generator hash | phpize | php-config',
		),
	}, "\n";
} catch (SetupException $exception) {
	fwrite(STDERR, $exception->getMessage() . "\n");
	exit(2);
}
