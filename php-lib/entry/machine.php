<?php declare(strict_types = 1);

use Tally\Machine\Inquiry;

require __DIR__ . '/autoload.php';

$answer = match ($argv[1] ?? '') {
	'install' => Inquiry::install($argv[2] ?? ''),
	'extension' => ['loaded' => extension_loaded($argv[2] ?? '')],
	default => Inquiry::database(),
};

echo "\n", json_encode($answer, JSON_INVALID_UTF8_SUBSTITUTE);
