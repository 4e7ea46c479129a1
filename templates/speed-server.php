<?php declare(strict_types = 1);

// The other end of "tally machine --network=<url>". It needs nothing else, so copy it to the other host and run:
//
//   php -d enable_post_data_reading=0 -S 0.0.0.0:8080 speed-server.php
//
// Whoever reaches it can use up your bandwidth, so stop it after the test.

const MOST_BYTES = 25_000_000;
const CHUNK_BYTES = 65536;

$path = (string) parse_url($_SERVER['REQUEST_URI'], PHP_URL_PATH);
$bytes = filter_var($_GET['bytes'] ?? null, FILTER_VALIDATE_INT, ['options' => ['min_range' => 0, 'max_range' => MOST_BYTES]]);
header('Cache-Control: no-store');
header('Content-Type: application/octet-stream');

if (str_ends_with($path, '/__down') && $bytes !== false) {
	header("Content-Length: $bytes");
	// Random, so that nothing on the way can compress it.
	$chunk = $bytes > 0 ? random_bytes(CHUNK_BYTES) : '';
	for (; $bytes > 0; $bytes -= CHUNK_BYTES) {
		echo substr($chunk, 0, $bytes);
	}
} elseif (str_ends_with($path, '/__up') && $_SERVER['REQUEST_METHOD'] === 'POST') {
	// PHP's own server and nginx have received the whole body before they start a script.
	header('Content-Length: 0');
} else {
	http_response_code(404);
}
