<?php declare(strict_types = 1);

namespace Tally\Tests\Load;

/**
 * What the server receives.
 */
final class RequestTest extends LoadTestCase
{
	public function testMethodHeadersAndBody(): void
	{
		$server = new LoggingServer();
		$body = "\0\xFF%41\r\n" . str_repeat('x', 2000);
		$this->project->write('body', $body)->write('headers', "\u{FEFF}X-File: 1\r\n\r\nX-File: 2");
		// A URL on the command line needs no project, so this must not run.
		$this->project->write('tally.php', '<?php exit(3);');
		$host = substr($server->origin, strlen('http://'));

		$report = $this->loadJson(0, [
			"me:p@ss@$host/a b?status=302&q=é#part",
			'--method=put', '--body-file=body', '--status=200,302',
			'-H', 'X-Empty;', '-HAccept:', '--header=Content-Type:a/b', '-H', '@headers',
		]);

		self::assertSame([[
			'line' => 'PUT /a%20b?status=302&q=%C3%A9',
			'headers' => [
				"Host: $host", 'Authorization: Basic ' . base64_encode('me:p@ss'), 'User-Agent: Tally',
				'X-Empty:', 'Content-Type: a/b', 'X-File: 1', 'X-File: 2', 'Content-Length: 2007',
			],
			'body' => $body,
		]], $server->requests());
		self::assertSame(["PUT $server->origin/a%20b?status=302&q=***"], array_column($report['routes'], 'name'));
	}

	public function testAnEmptyBodyIsABody(): void
	{
		$server = new LoggingServer();
		$this->project->write('empty', '');

		$this->loadJson(0, [$server->origin, '--body-file=empty', '--max-connections=1']);

		self::assertSame(['POST /'], array_column($server->requests(), 'line'));
		self::assertContains('Content-Length: 0', $server->requests()[0]['headers']);
	}

	public function testNoRedirectOrProxyIsFollowed(): void
	{
		[$server, $other] = [new LoggingServer(), new LoggingServer()];
		$proxies = array_fill_keys(['http_proxy', 'HTTP_PROXY', 'all_proxy', 'ALL_PROXY'], $other->origin);

		$result = $this->load(
			["$server->origin/?status=302&location=$other->origin"],
			$proxies + ['no_proxy' => null, 'NO_PROXY' => null],
		);

		self::assertExitCode(1, $result);
		self::assertStringContainsString('HTTP 302', $result->stdout);
		self::assertCount(1, $server->requests());
		self::assertSame([], $other->requests());
	}

	public function testTheTokenGoesOnlyToTheStandardRoutes(): void
	{
		$server = new LoggingServer();

		$report = $this->loadJson(
			0,
			["--app=$server->origin/shop/", "$server->origin/up", '--io-delay=2ms', '--filter=io', '--filter=up', '-HX-All: 1'],
			['TALLY_LOAD_TOKEN' => 'the-token'],
		);

		$own = static fn (array $request): array => [$request['line'], ...preg_grep('~^X-~', $request['headers'])];
		self::assertSame([
			['GET /shop/bench/environment', 'X-All: 1', 'X-Tally-Token: the-token'],
			['GET /shop/bench/io?ms=2', 'X-All: 1', 'X-Tally-Token: the-token'],
			['GET /up', 'X-All: 1'],
		], array_map($own, $server->requests()));
		self::assertSame(['io', "$server->origin/up"], array_column($report['routes'], 'name'));
		self::assertSame([1, 2_000_000, false], [$report['workers'], $report['ioDelayNs'], $report['ownServer']]);
	}

	public function testTheRoutesOfTheConfiguration(): void
	{
		$server = new LoggingServer();
		$this->project->write('tally.php', <<<PHP
			<?php
			return Tally\Configuration::create()->withApp('http://127.0.0.1:1')->withRoutes(function () {
				touch('asked');
				yield new Tally\Route('left out', '$server->origin/');
				yield new Tally\Route(
					'order ü',
					'$server->origin/orders?status=404',
					headers: ['X-Key' => 'old', 'X-Empty' => '', 'X-Number' => 7, 'Accept' => null],
					body: "\\0\\xFF%41",
					statuses: [404],
				);
			});
			PHP);
		$this->project->write('ABench.php', '<?php final class ABench { public function benchIt(): void {} }');

		self::assertExitCode(0, $this->project->tally(['list']));
		self::assertFileDoesNotExist($this->project->path('asked'));
		// The filter leaves no route of the application, which is therefore not contacted and needs no token.
		$report = $this->loadJson(0, ['--filter=order', '-H', 'x-key: new']);

		[$request] = $server->requests();
		self::assertCount(1, $server->requests());
		self::assertSame(['POST /orders?status=404', "\0\xFF%41"], [$request['line'], $request['body']]);
		self::assertSame(['X-Empty:', 'X-Number: 7', 'x-key: new'], [...preg_grep('~^(X-|Accept)~i', $request['headers'])]);
		self::assertSame(['order ü'], array_column($report['routes'], 'name'));
	}
}
