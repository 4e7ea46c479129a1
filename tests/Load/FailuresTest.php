<?php declare(strict_types = 1);

namespace Tally\Tests\Load;

use PHPUnit\Framework\Attributes\TestWith;

/**
 * Only a successful answer is throughput.
 */
final class FailuresTest extends LoadTestCase
{
	/**
	 * The silent server would outlast the time limit of the test.
	 */
	#[TestWith(['500', 'unexpectedStatuses', 'HTTP 500'])]
	#[TestWith(['reset', 'errors', 'connection reset'])]
	#[TestWith(['garbage', 'errors', 'answer is not HTTP'])]
	#[TestWith(['short', 'errors', 'answer cut short'])]
	#[TestWith(['short-head', 'errors', 'answer cut short'])]
	#[TestWith(['silent', 'timeouts', 'timed out'])]
	public function testAServerThatNeverSucceedsEndsTheRouteAfterItsWarmUp(string $path, string $fate, string $cause): void
	{
		$server = new MisbehavingServer();
		$timeout = $path === 'silent' ? '300ms' : '20s';

		$report = $this->loadJson(1, ["$server->origin/$path", "--timeout=$timeout"]);

		$route = $report['routes'][0];
		$due = $route['warmUp']['requests']['due'];
		self::assertFalse($report['passed']);
		self::assertSame([null, 'none'], [$route['maximumRps'], $route['peak']['kind']]);
		self::assertSame([[], null], [$route['levels'], $route['steady']]);
		self::assertSame(['due' => $due, $fate => $due], array_filter($route['warmUp']['requests']));
		self::assertSame([$cause => $due], $route['warmUp']['causes']);
	}

	/**
	 * libcurl would send such a request again, and so hide it.
	 */
	#[TestWith(['reset-third', 'connection reset'])]
	#[TestWith(['close-third', 'connection closed without an answer'])]
	public function testADroppedConnectionFailsTheRun(string $path, string $cause): void
	{
		$server = new MisbehavingServer();

		$level = $this->loadJson(1, ["$server->origin/$path", '--phase=400ms', '--max-connections=1'])['routes'][0]['levels'][0];

		self::assertGreaterThan(0, $level['requests']['successes']);
		self::assertSame([$cause => $level['requests']['errors']], $level['causes']);
	}

	public function testQuickFailuresNeitherRaiseTheRateNorLowerTheLatency(): void
	{
		$server = new MisbehavingServer();

		$level = $this->loadJson(1, ["$server->origin/mixed", '--phase=300ms', '--max-connections=1'])['routes'][0]['levels'][0];

		self::assertEqualsWithDelta($level['requests']['successes'], $level['causes']['HTTP 503'], 1);
		self::assertLessThanOrEqual(50, $level['rps']);
		self::assertGreaterThanOrEqual(20_000_000, $level['latencyNs']['p50']);
	}

	public function testTheWarmUpIsThrownAway(): void
	{
		$server = new MisbehavingServer();

		$route = $this->loadJson(0, ["$server->origin/cold/2", '--phase=400ms', '--max-connections=1'])['routes'][0];

		self::assertNull($route['warmUp']);
		self::assertSame([], $route['levels'][0]['causes']);
	}

	public function testASteadyPhaseThatTheServerCannotFollowCountsWhatWasNeverSent(): void
	{
		$server = new MisbehavingServer();
		$options = ['--phase=400ms', '--max-connections=1', '--timeout=600ms'];

		$steady = $this->loadJson(1, ["$server->origin/slow/3", ...$options])['routes'][0]['steady'];

		// The phase and one time-out hold seven answers of 200 ms.
		self::assertLessThanOrEqual(7, $steady['requests']['successes']);
		self::assertGreaterThan(0, $steady['causes']['never sent']);
		self::assertSame($steady['requests']['due'], array_sum($steady['causes']) + $steady['requests']['successes']);
	}
}
