<?php declare(strict_types = 1);

namespace Tally\Tests\Load;

use PHPUnit\Framework\Attributes\After;
use Tally\Tests\Support\Project;
use Tally\Tests\Support\Run;

/**
 * Both sides of a pair, on loopback.
 */
final class PairTest extends PairTestCase
{
	private ?Run $server = null;

	public function testThePlanCrossesTheWireUnreadably(): void
	{
		$server = new LoggingServer();
		$origin = $server->origin;
		$this->project->write('body', "body-secret\0\xff");
		$request = ['--method=PUT', '--header=X-Key: header-secret', '--body-file=body'];
		[$host, $invitation] = $this->invite(["$origin/?ms=20&key=query-secret", ...$request, '--format=json', '--save=a.json']);
		[$address, $token] = explode('/', $invitation);

		$tap = stream_socket_server('tcp://127.0.0.1:0');
		$guest = $this->join(stream_socket_get_name($tap, false) . "/$token");
		$wire = self::relay($guest, stream_socket_accept($tap, 120), stream_socket_client("tcp://$address"));

		[$here, $there] = [$host->wait(), $guest->wait()];
		self::assertExitCode(0, $here);
		self::assertExitCode(0, $there);
		$route = $here->json()['routes'][0];
		self::assertSame('self-test', $route['mode'], 'The joiner is on the server\'s machine.');
		self::assertGreaterThan(0, $route['peak']['rps']);
		self::assertStringContainsString("About to load 1 route, with up to 2 connections:\n  PUT $origin\n", $there->stderr);
		self::assertStringContainsString('Requests/s', $there->stdout);
		[$sent] = $server->requests();
		self::assertSame(['PUT /?ms=20&key=query-secret', "body-secret\0\xff"], [$sent['line'], $sent['body']]);
		self::assertContains('X-Key: header-secret', $sent['headers']);
		$reach = '~^The round trip to \S+ is .*, so at most [\d,]+ requests a second can be measured~m';
		self::assertSame(1, preg_match($reach, $here->stderr, $line), $here->stderr);
		self::assertStringContainsString($line[0], $there->stderr);
		self::assertStringContainsString(': steady at ', $here->stderr);

		self::assertGreaterThan(2000, strlen($wire));
		foreach (['secret', 'routes', $token, hex2bin(substr($token, 0, 32))] as $readable) {
			self::assertStringNotContainsString($readable, $wire);
		}
		$shown = $here->describe() . $there->describe() . $this->project->read('a.json');
		self::assertStringNotContainsString('secret', $shown);
	}

	public function testOnlyTheRightTokenWorksAndOnlyOnce(): void
	{
		[$host, $invitation] = $this->invite([$this->serve() . '/silent', '--timeout=1000s']);
		[$address, $token] = explode('/', $invitation);
		// More of them than the listener keeps.
		$silent = array_map(static fn () => stream_socket_client("tcp://$address"), range(1, 150));
		fwrite($silent[148], "GET / HTTP/1.1\r\n\r\n");
		fwrite($silent[149], "\x16\x03\x01\x02");
		fclose(stream_socket_client("tcp://$address"));

		$wrong = ($token[0] === '0' ? '1' : '0') . substr($token, 1);
		self::assertGivesUp("$address refused the token.", $this->join("$address/$wrong")->wait());
		self::await($host, '~^127.0.0.1 tried a wrong token~m');
		$guest = $this->join($invitation);
		self::await($host, '~: warm-up~');
		self::assertGivesUp('The invitation was used already', $this->join($invitation)->wait());

		$guest->signal(SIGINT);
		self::assertExitCode(128 + SIGINT, $guest->wait());
		self::assertGivesUp('The paired machine was interrupted.', $host->wait());
	}

	public function testAnInvitationExpires(): void
	{
		[$host, $invitation] = $this->invite(['http://127.0.0.1:1/', '--expire=50ms']);

		self::assertGivesUp('The invitation has expired, and no machine has joined.', $host->wait());
		self::assertGivesUp('The invitation has expired.', $this->join($invitation)->wait());
	}

	/**
	 * The phase and the time-out are far longer than a test may take.
	 */
	public function testNeitherSideOutlastsTheOther(): void
	{
		$url = $this->serve() . '/silent';
		$endings = [
			[0, SIGINT, 'The inviting machine was interrupted.'],
			[0, SIGKILL, 'The inviting machine closed the connection'],
			[1, SIGKILL, 'The paired machine closed the connection'],
		];
		foreach ($endings as [$ended, $signal, $words]) {
			[$host, $invitation] = $this->invite([$url, '--phase=1000s', '--timeout=1000s']);
			$sides = [$host, $this->join($invitation)];
			self::await($host, '~: warm-up~');
			$sides[$ended]->signal($signal);

			self::assertExitCode(128 + $signal, $sides[$ended]->wait());
			self::assertGivesUp($words, $sides[1 - $ended]->wait());
		}
	}

	public function testFailuresAndLimitsAreJudgedAsUsual(): void
	{
		$origin = $this->serve();
		foreach ([[["$origin/500"], 1], [["$origin/pool/1/20", '--min-rps=1000'], 0]] as [$args, $guestsCode]) {
			[$host, $invitation] = $this->invite($args);

			self::assertExitCode($guestsCode, $this->join($invitation)->wait());
			self::assertExitCode(1, $host->wait());
		}
	}

	public function testMistakesAreRefused(): void
	{
		$taken = stream_socket_server('tcp://127.0.0.1:0');
		$address = stream_socket_get_name($taken, false);
		$token = str_repeat('ab', 20);
		$url = 'http://127.0.0.1:1/';
		$mistakes = [
			'its token has 39 of 40 characters' => ["--join=$address/" . substr($token, 1)],
			'does not end in a token' => ["--join=$address/$token."],
			'--join takes what "tally load --pair" prints' => ["--join=$token"],
			'--join takes no --min-rps.' => ["--join=$address/$token", '--min-rps=5'],
			'--join takes no URL.' => ["--join=$address/$token", $url],
			'--listen needs --pair.' => ['--listen=127.0.0.1', $url],
			'--listen takes an address' => ['--pair', '--listen=127.0.0.1:65536', $url],
			'--listen=:7000' => ['--pair', '--listen=7000', $url],
			'--expire takes a time' => ['--pair', '--listen=127.0.0.1', '--expire=soon', $url],
			"Cannot listen at $address: Address already in use." => ['--pair', "--listen=$address", $url],
			'own server needs an IP address of this machine' => ['--pair', '--listen=pair.invalid'],
			'cannot reach http://127.1:1:' => ['--pair', '--listen=pair.invalid', 'http://127.1:1'],
			'cannot reach http://[::1]:1:' => ['--pair', '--listen=pair.invalid', 'http://[::1]:1'],
			'cannot reach http://app.localhost:1:' => ['--pair', '--listen=pair.invalid', 'http://app.localhost:1'],
		];
		foreach ($mistakes as $words => $args) {
			self::assertGivesUp($words, $this->project->tally(['load', ...$args]));
		}
	}

	#[After]
	protected function stopServer(): void
	{
		$this->server = null;
	}

	private function serve(): string
	{
		$script = Project::checkout('tests/fixtures/load/misbehaving.php');
		$this->server = new Run([PHP_BINARY, $script], $this->project->path());

		return 'http://127.0.0.1:' . self::await($this->server, '~^(\d+)\n~');
	}

	/**
	 * @param resource $first
	 * @param resource $second
	 * @return string all that passed between them until the guest ended
	 */
	private static function relay(Run $guest, $first, $second): string
	{
		$wire = '';
		$guest->waitUntil(static function () use ($guest, $first, $second, &$wire): bool {
			foreach ([[$first, $second], [$second, $first]] as [$from, $to]) {
				stream_set_blocking($from, false);
				$wire .= $piece = (string) @stream_get_contents($from);
				stream_set_blocking($from, true);
				@fwrite($to, $piece);
			}

			return !$guest->isRunning();
		});

		return $wire;
	}
}
