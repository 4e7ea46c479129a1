<?php declare(strict_types = 1);

namespace Tally\Tests\Load;

/**
 * Each mistake ends the command before any request, with its cause and without the word "secret".
 */
final class RefusalTest extends LoadTestCase
{
	private LoggingServer $server;

	protected function setUp(): void
	{
		$this->server = new LoggingServer();
	}

	protected function assertPostConditions(): void
	{
		self::assertSame([], $this->server->requests());
	}

	protected function tearDown(): void
	{
		unset($this->server);
	}

	public function testOptions(): void
	{
		$url = $this->server->origin;
		$this->project->write('notes', 'secret')->write('wide', "A\0:\0")->write('form.html', 'secret');
		ftruncate(fopen($this->project->path('large'), 'w'), (16 << 20) + 1);

		foreach (
			[
				'The URL at position 2 does not start with http' => [$url, '-H', 'Authorization:', 'Bearer', 'secret'],
				'The --header has a line break' => [$url, '-H', "A: secret\r\nB: c"],
				'notes:1: The header is not a name, a colon and a value' => [$url, '-H', '@notes'],
				'/dev/null has no header' => [$url, '-H', '@/dev/null'],
				'wide has a NUL byte' => [$url, '-H', '@wide'],
				'Unknown option "-u"' => [$url, '-ume:secret'],
				'Unknown option "-b"' => [$url, '-bsecret'],
				'Unknown option "--token…"' => [$url, '--token secret'],
				'--tag takes <name>, not a URL' => ['--tag', 'http://me:secret@127.0.0.1:1'],
				'has an @ after its host' => ['http://john.invalid:1234/secret@127.0.0.1', '--filter=none'],
				'--body-file names no file' => [$url, '--body-file={"key": "secret"}'],
				'To send a file, use --body-file' => [$url, '--body=@notes'],
				'--method must be one word' => [$url, '--method=GET /secret'],
				'--method is HEAD, which takes no body' => [$url, '--method=head', '--body=secret'],
				'--body does not go with --body-file' => [$url, '--body=secret', '--body-file=notes'],
				'large is larger than the limit of 16 MiB' => [$url, '--body-file=large'],
				'--status must be numbers from 200 to 599' => [$url, '--status=200,2xx'],
				'at most 100 routes' => array_fill(0, 101, $url),
				'--body applies to the URLs on the command line' => ['--body=secret'],
				'--token is for the standard routes of --app' => [$url, '--token=secret'],
				'Set TALLY_LOAD_TOKEN' => ["--app=$url"],
				'The token has a line break' => ["--app=$url", "--token=secret\n"],
				'so it takes no query' => ["--app=$url/?secret", '--token=secret'],
				'"http://127.0.0.1:1/?***" is not on ' => ["--app=$url", '--token=secret', '127.0.0.1:1?secret'],
				'--workers describes one server' => [$url, '127.0.0.1:1', '--workers=2'],
				'--workers describes a server of yours' => ['--workers=2'],
				'does not speak HTTP/2' => ['--http=2'],
				'--own-server does not go with a URL' => [$url, '--own-server'],
				'which this run does not load' => ['--filter=json', '--io-delay=5ms'],
				'--io-delay takes whole milliseconds up to 10s, with the unit' => ['--io-delay=5'],
				'--timeout must be longer than the 100 ms' => ['--timeout=100ms'],
				"The names are:\n  $url/?a=***\n  $url/?a=*** (2)\n" => ["$url?a=b", "$url?a=c", '--filter=secret'],
				'--insecure applies to https' => [$url, '--insecure'],
				'notes has no whole one' => [$url, '--ca-file=notes'],
				'does not go with --quick' => [$url, '--quick'],
				'--phase takes a time from 10ms' => [$url, '--phase=0'],
				'--max-p99 takes a time from 1us to 60min, with the unit' => [$url, '--max-p99=200'],
				'--min-rps takes a number' => [$url, '--min-rps=1,000'],
				'Cannot read missing' => [$url, '--compare=missing'],
				'Cannot create the directory notes' => [$url, '--save=notes/result.json'],
				'--output names the page' => [$url, '--output=.'],
				'which --save names too' => [$url, '--save=result', '--output=./result'],
				'which --body-file names too' => [$url, '--body-file=form.html', '--output=form.html'],
				'notes is none, so Tally does not replace it' => [$url, '--output=notes'],
				'For JSON, use --save' => [$url, '--format=json', '--output=result.json'],
				'--no-history' => [$url, '--no-history', '--history=store'],
			] as $cause => $args
		) {
			$this->assertRefused($cause, $args);
		}
	}

	public function testRoutes(): void
	{
		$url = "'{$this->server->origin}'";

		foreach (
			[
				'not one with string' => "['http://me:secret@localhost']",
				'this one is empty' => 'fn () => []',
				'and this one is empty' => '[]',
				'tally.php: Two routes have the name "a"' => "[new Route('a', $url), new Route('a', $url)]",
				'position 1 is a URL' => "[new Route('http://me:secret@localhost', 'a')]",
				'position 1 is not one line of plain UTF-8' => "[new Route(\"a\\n\", $url)]",
				'tally.php: The URL of the route "a" has a line break' => "[new Route('a', $url . \"/\\0secret\")]",
				'go by their names' => "[new Route('a', $url, headers: ['A: secret'])]",
				'Is a variable missing' => "[new Route('a', $url, headers: ['A' => getenv('NOT_SET')])]",
				'position 1 of the route "a" has a line break' => "[new Route('a', $url, headers: ['A' => \"secret\\n\"])]",
				'must be integers' => "[new Route('a', $url, statuses: ['200'])]",
				'has the name of a standard route' => "[new Route('json', $url)])->withApp($url",
			] as $cause => $routes
		) {
			$code = "<?php namespace Tally; return Configuration::create()->withRoutes($routes);";
			$this->project->write('tally.php', $code);
			$this->assertRefused($cause, []);
		}
	}

	/**
	 * @param list<string> $args
	 */
	private function assertRefused(string $cause, array $args): void
	{
		$result = $this->load($args);
		self::assertExitCode(2, $result);
		self::assertStringContainsString($cause, $result->stderr);
		self::assertStringNotContainsString('secret', $result->stderr);
		self::assertSame('', $result->stdout);
	}
}
