<?php declare(strict_types = 1);

use Tally\Benchmarks\Load\Contest;
use Tally\Tests\Load\Nginx;

require __DIR__ . '/../vendor/autoload.php';

$server = new Nginx();
$contest = new Contest('X-Tally-Token: ' . Nginx::TOKEN);

echo Contest::heading();
// wrk leaves out the requests that are on their way at the end, which matters when they are few.
$ratios = [
	$contest->show('PHP, JSON', "$server->url/bench/json", 8, turns: 15, seconds: 1),
	$contest->show('PHP, SQLite', "$server->url/bench/db-read", 8, turns: 15, seconds: 1),
	$contest->show('PHP, 100 ms', "$server->url/bench/io", 8, turns: 1, seconds: 6),
];
$agrees = min($ratios) >= 0.9 && max($ratios) <= 1.1;
$contest->show('Static file', "$server->url/static.txt", 16, turns: 7, seconds: 1);
$contest->show('Static file, TLS', "$server->tlsUrl/static.txt", 16, turns: 7, seconds: 1);

printf("\n%22s %20s\n", 'Requests', "Generator's memory");
foreach ([0.1, 1, 10] as $seconds) {
	[$requests, $kilobytes] = $contest->weigh("$server->url/static.txt", $seconds);
	printf("%22s %16s KiB\n", number_format($requests), number_format($kilobytes));
}
printf("\nWithin 10 %% of wrk on each PHP route: %s\n", $agrees ? 'yes' : 'NO');
exit($agrees ? 0 : 1);
