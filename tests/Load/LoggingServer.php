<?php declare(strict_types = 1);

namespace Tally\Tests\Load;

use Tally\Tests\Support\Project;
use Tally\Tests\Support\Run;

/**
 * A server on loopback with one worker, which ends with this object. It answers any path with 200 after a millisecond,
 * unless the query has "status", "ms" or "location", and can stand in for an application's standard routes.
 */
final readonly class LoggingServer
{
	public string $origin;

	/** @var resource */
	private mixed $log;

	private Run $run;

	public function __construct(string $host = '127.0.0.1')
	{
		$this->log = tmpfile();
		$script = Project::checkout('tests/fixtures/load/logging-server.php');
		$this->run = new Run([PHP_BINARY, '-n', $script, stream_get_meta_data($this->log)['uri'], $host], '/');
		$this->run->waitUntil(fn (): bool => str_ends_with($this->run->stdout(), "\n"));
		$this->origin = "http://$host:" . trim($this->run->stdout());
	}

	/**
	 * Each distinct request once, in the order in which they first came.
	 *
	 * @return list<array{line: string, headers: list<string>, body: string}> the line is like "GET /a?b=1"
	 */
	public function requests(): array
	{
		$requests = [];
		foreach (file(stream_get_meta_data($this->log)['uri']) as $entry) {
			[$head, $body] = explode("\r\n\r\n", base64_decode($entry), 2) + ['', ''];
			$lines = explode("\r\n", $head);
			$line = substr(array_shift($lines), 0, -strlen(' HTTP/1.1'));
			$requests[] = ['line' => $line, 'headers' => $lines, 'body' => $body];
		}

		return $requests;
	}
}
