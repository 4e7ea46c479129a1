<?php declare(strict_types = 1);

namespace Tally\Tests\Load;

/**
 * HTTP/1.1, HTTP/2 and TLS, against nginx.
 */
final class ProtocolsTest extends LoadTestCase
{
	private static ?Nginx $server = null;

	public static function tearDownAfterClass(): void
	{
		self::$server = null;
	}

	protected function setUp(): void
	{
		self::$server ??= new Nginx(1);
	}

	public function testEachVersionIsUsedWhereItIsOfferedOrAskedFor(): void
	{
		[$plain, $tls, $trust] = [self::$server->url, self::$server->tlsUrl, '--ca-file=' . self::$server->authority];

		self::assertEquals([1.1, 2], $this->versions(["$plain/static.txt", "$tls/static.txt", $trust]));
		self::assertEquals([1.1], $this->versions(["$tls/static.txt", $trust, '--http=1.1']));
		self::assertEquals([2], $this->versions([self::$server->http2Url . '/static.txt', '--http=2']));
	}

	public function testAServerWithoutTheVersionThatWasAskedForFails(): void
	{
		$route = $this->loadJson(1, [self::$server->url . '/static.txt', '--http=2'])['routes'][0];

		self::assertSame('none', $route['peak']['kind']);
	}

	public function testACertificateIsVerifiedUnlessThatIsTurnedOff(): void
	{
		$url = self::$server->tlsUrl . '/static.txt';

		$refused = $this->loadJson(1, [$url]);
		$unverified = $this->loadJson(0, [$url, '--insecure']);

		self::assertStringContainsString('certificate is not trusted', $refused['routes'][0]['problem']);
		self::assertSame([false, true], [$refused['insecure'], $unverified['insecure']]);
	}

	/**
	 * At 70 % of its rate, the connection rests for 130 ms after each answer.
	 */
	public function testAConnectionThatTheServerClosedWhileItWasIdleIsNoFailure(): void
	{
		$server = new Nginx(1, keepAlive: '70ms');
		$route = ["$server->tlsUrl/bench/io?ms=300", '-HX-Tally-Token:' . Nginx::TOKEN, '--http=1.1', '--insecure'];

		$steady = $this->loadJson(0, [...$route, '--phase=500ms', '--max-connections=1'])['routes'][0]['steady'];

		self::assertGreaterThan(1, $steady['requests']['successes']);
	}

	public function testConnectingIsNoPartOfTheServiceTime(): void
	{
		$route = fn (array $options): array => $this->loadJson(
			0,
			[self::$server->tlsUrl . '/static.txt', '--http=1.1', '--insecure', '--max-connections=1', ...$options],
		)['routes'][0];

		[$kept, $closed] = [$route([]), $route(['-HConnection:close'])];

		$single = $closed['levels'][0];
		self::assertSame(0, $kept['levels'][0]['connectingNs']);
		self::assertGreaterThan(0, $single['connectingNs']);
		$expected = max(0, $single['latencyNs']['p50'] - $single['connectingNs'] - $closed['roundTripNs']);
		self::assertEqualsWithDelta($expected, $closed['serviceTimeNs'], 2);
	}

	/**
	 * @param list<string> $arguments
	 * @return list<float|int> of each route's steady phase
	 */
	private function versions(array $arguments): array
	{
		return array_column(array_column($this->loadJson(0, $arguments)['routes'], 'steady'), 'http');
	}
}
