<?php declare(strict_types = 1);

// The front controller of the server that "tally load" starts when it is given no URL.

use Tally\Load\Routes;

require __DIR__ . '/autoload.php';

if (!(new Routes(static fn (): PDO => new PDO('sqlite:' . getenv('TALLY_LOAD_DATABASE'))))->serve()) {
	http_response_code(404);
}
