<?php declare(strict_types = 1);

namespace Tally\Tests\Load;

use PHPUnit\Framework\Attributes\TestWith;
use Tally\Tests\Faults\FaultsTestCase;

/**
 * The parent class checks that no process and no temporary file is left.
 */
final class LeftoversTest extends FaultsTestCase
{
	public function testWithoutRoutesItServesItsOwnAndStopsThem(): void
	{
		$report = $this->tally(0, 'load --phase=100ms --max-connections=1 --io-delay=5ms --format=json')->json();

		self::assertSame(['static', 'json', 'db-read', 'io'], array_column($report['routes'], 'name'));
		self::assertSame([true, 5_000_000], [$report['ownServer'], $report['ioDelayNs']]);
		self::assertFalse(@stream_socket_client(strtr($report['routes'][0]['origin'], ['http' => 'tcp'])));
	}

	#[TestWith([SIGINT])]
	#[TestWith([SIGKILL])]
	public function testASignalEndsTheLoadAndWritesNothing(int $signal): void
	{
		// The warm-up alone would outlast the time limit of the test.
		$run = $this->start('load --own-server --filter=io --phase=10min --save=saved.json -HX-Key:HUSH');
		$run->waitUntil(static fn (): bool => str_contains($run->stderr(), 'warm-up'));
		$children = preg_grep('~ load --own-server ~', $this->processes(), PREG_GREP_INVERT);
		$run->signal($signal);
		$result = self::finish(128 + $signal, $run);

		self::assertCount(1, preg_grep('~/tally-load $~', $children));
		self::assertSame([], preg_grep('~HUSH~', $children));
		self::assertSame('', $result->stdout);
		self::assertFileDoesNotExist($this->project->path('saved.json'));
		self::assertFileDoesNotExist($this->project->path('tmp'));
		if ($signal === SIGKILL) {
			$this->awaitEndOfProcesses();
			// The next command clears the temporary directory of one that was killed.
			$this->tally(2, 'load --filter=none');
		}
	}
}
