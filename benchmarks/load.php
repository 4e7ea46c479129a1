<?php declare(strict_types = 1);

use Tally\Benchmarks\Load\Contest;
use Tally\Tests\Load\Nginx;

require __DIR__ . '/../vendor/autoload.php';

$server = new Nginx();
$contest = new Contest('X-Tally-Token: ' . Nginx::TOKEN, turns: 5, seconds: 2);

echo Contest::heading();
$agrees = true;
foreach (['json', 'db-read', 'io?ms=100'] as $route) {
	$ratio = $contest->show("PHP, $route", "$server->url/bench/$route", 8);
	$agrees = abs($ratio - 1) <= 0.1 && $agrees;
}
$contest->show('Static file', "$server->url/static.txt", 16);
$contest->show('Static file, TLS', "$server->tlsUrl/static.txt", 16);

printf("\n%22s %20s\n", 'Requests', "Generator's memory");
foreach ([0.1, 1, 10] as $seconds) {
	[$requests, $kilobytes] = $contest->weigh("$server->url/static.txt", $seconds);
	printf("%22s %16s KiB\n", number_format($requests), number_format($kilobytes));
}
printf("\nWithin 10 %% of wrk on each PHP route: %s\n", $agrees ? 'yes' : 'NO');
exit($agrees ? 0 : 1);
