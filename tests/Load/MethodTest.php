<?php declare(strict_types = 1);

namespace Tally\Tests\Load;

use PHPUnit\Framework\Attributes\Group;
use PHPUnit\Framework\Attributes\TestWith;

/**
 * The sweep and the steady phase, against servers that wait by the clock, so that their limits are known.
 */
#[Group('slow')]
final class MethodTest extends LoadTestCase
{
	private const UNCAPPED = '--max-connections=512';

	public function testFourWorkersOfPhpFpmThatWaitATenthOfASecondTakeFortyRequests(): void
	{
		$server = new Nginx(4, ['memory_limit' => '77M']);
		$arguments = ["--app=$server->url", '--filter=io', '--phase=1s', self::UNCAPPED, '--save=run.json'];

		$result = $this->load($arguments, ['TALLY_LOAD_TOKEN' => Nginx::TOKEN]);

		self::assertExitCode(0, $result);
		self::assertMatchesRegularExpression('~php-fpm.*memory_limit\W+77M~s', $result->stdout);
		$run = json_decode($this->project->read('run.json'), true);
		$route = $run['routes'][0];
		self::assertSame(['fpm-fcgi', 4, 'self-test'], [$run['server']['sapi'], $run['workers'], $route['mode']]);
		self::assertEqualsWithDelta(40, $route['maximumRps'], 4);
		self::assertEqualsWithDelta(105_000_000, $route['serviceTimeNs'], 6_000_000);
		self::assertEqualsWithDelta(0.7 * $route['maximumRps'], $route['steady']['askedRps'], 0.01);
		$levels = array_column($route['levels'], 'connections');
		self::assertSame([1, 16], [$levels[0], $levels[5]]);
		self::assertContains(4, $levels);
	}

	public function testWithUnknownWorkersItDoublesUntilTheRateIsFlat(): void
	{
		$server = new MisbehavingServer();

		$route = $this->loadJson(0, ["$server->origin/pool/3/100", '--phase=600ms', self::UNCAPPED])['routes'][0];

		self::assertSame([1, 2, 4, 8, 16], array_slice(array_column($route['levels'], 'connections'), 0, 5));
		self::assertEqualsWithDelta(30, $route['maximumRps'], 3);
	}

	public function testARateThatStillRisesIsNoMaximum(): void
	{
		$server = new MisbehavingServer();

		$route = $this->loadJson(0, ["$server->origin/pool/64/100", '--phase=300ms', '--max-connections=4'])['routes'][0];

		self::assertSame([null, 'still-rising'], [$route['maximumRps'], $route['peak']['kind']]);
	}

	/**
	 * Only one request is slow for the server. Timed from when they were sent, the others would all take 20 ms.
	 */
	public function testAStallShowsInTheRequestsThatWereDueMeanwhile(): void
	{
		$server = new MisbehavingServer();

		$steady = $this->loadJson(0, ["$server->origin/stall/3", '--phase=2s', '--max-connections=1'])['routes'][0]['steady'];

		self::assertGreaterThan(100, $steady['requests']['successes']);
		self::assertGreaterThan(900_000_000, $steady['latencyNs']['p99']);
		self::assertGreaterThan(500_000_000, $steady['latencyNs']['p90']);
	}

	/**
	 * The second server is slow enough to keep the connection busy throughout.
	 */
	#[TestWith(['pool/4/10', 4])]
	#[TestWith(['slow/3', 1])]
	public function testAPauseOfTheGeneratorIsNotBlamedOnTheServerInSilence(string $path, int $connections): void
	{
		$server = new MisbehavingServer();
		$options = ['--phase=1s', "--max-connections=$connections", '--timeout=1500ms'];
		$run = $this->project->start(['load', "$server->origin/$path", ...$options, '--format=json']);
		$run->waitUntil(static fn (): bool => str_contains($run->stderr(), 'steady'));
		usleep(300_000);

		posix_kill(GeneratorProcess::of($run), SIGSTOP);
		usleep(800_000);
		posix_kill(GeneratorProcess::of($run), SIGCONT);

		self::assertGreaterThan(400_000_000, $run->wait()->json()['routes'][0]['steady']['generator']['latenessNs']);
	}

	public function testTheGeneratorsMemoryDoesNotGrowWithTheRequests(): void
	{
		if (getenv('TALLY_BUILDS')) {
			self::markTestSkipped('A sanitizer holds freed memory back.');
		}
		$server = new Nginx(1);
		$measure = function (string $phase) use ($server): array {
			$options = ["--phase=$phase", '--format=json'];
			$run = $this->project->start(['load', "$server->url/static.txt", ...self::BRIEFLY, ...$options]);
			$kilobytes = GeneratorProcess::peakKilobytes($run);
			self::assertExitCode(0, $result = $run->wait());

			return [$result->json()['routes'][0]['steady']['requests']['successes'], $kilobytes];
		};

		[$few, $before] = $measure('100ms');
		[$many, $after] = $measure('2s');

		self::assertGreaterThan(4 * $few, $many);
		self::assertGreaterThan(1000, $before);
		self::assertLessThan($before + 512, $after);
	}
}
