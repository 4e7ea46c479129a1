<?php declare(strict_types = 1);

namespace Tally\Tests\Load;

use Tally\Tests\Support\Project;
use Tally\Tests\Support\Run;

/**
 * A server on loopback, which ends with this object. Its script lists what each path does.
 */
final readonly class MisbehavingServer
{
	public string $origin;

	private Run $run;

	public function __construct()
	{
		$this->run = new Run([PHP_BINARY, '-n', Project::checkout('tests/fixtures/load/misbehaving.php')], '/');
		$this->run->waitUntil(fn (): bool => str_ends_with($this->run->stdout(), "\n"));
		$this->origin = 'http://127.0.0.1:' . trim($this->run->stdout());
	}
}
