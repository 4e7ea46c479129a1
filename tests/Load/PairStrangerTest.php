<?php declare(strict_types = 1);

namespace Tally\Tests\Load;

use PHPUnit\Framework\Attributes\After;
use Tally\Tests\Support\Result;
use Tally\Tests\Support\Run;

/**
 * One side is Tally, and the other is OpenSSL's own client or server, which sends what no Tally would.
 */
final class PairStrangerTest extends PairTestCase
{
	private const KEY = '000102030405060708090a0b0c0d0e0f';

	private ?Run $stranger = null;

	public function testTheInvitingSideDistrustsWhatItGets(): void
	{
		$this->load(['http://127.0.0.1:1/', '--save=other.json']);
		$other = json_decode($this->project->read('other.json'));
		$hello = $this->hello();
		$cases = [
			'another version of Tally: 9\x1B[0m there' => [['tally' => "9\e[0m"] + $hello],
			'gave up: a\x1B[2J\x0Ab' => [$hello, ['type' => 'farewell', 'cause' => "a\e[2J\nb"]],
			'where progress or a result was due' => [$hello, ['type' => 'progress', 'route' => 1]],
			'The result from the paired machine is' => [$hello, ['type' => 'result', 'run' => []]],
			'the result of another test' => [$hello, ['type' => 'result', 'run' => $other]],
			'sent something that is no message' => [$hello, 'text'],
			'larger than the limit' => [$hello, ['type' => str_repeat('x', 16 << 20)]],
		];
		foreach ($cases as $words => $messages) {
			[$host, $invitation] = $this->invite(['http://127.0.0.1:1/planned']);
			[$address, $token] = explode('/', $invitation);
			$this->speak(['s_client', '-connect', $address, '-quiet', ...self::key(substr($token, 0, 32))], $messages);

			self::assertGivesUp($words, $this->outcome($host));
		}
	}

	public function testTheJoiningSideDistrustsWhatItGets(): void
	{
		$service = stream_socket_server('tcp://127.0.0.1:0');
		$origin = 'http://' . stream_socket_get_name($service, false);
		$hello = $this->hello();
		$cases = [
			'another version of Tally' => [['pairing' => 2] + $hello],
			"$origin is that machine's own loopback" => [$hello, self::plan(['url' => $origin])],
			'A URL starts with file://' => [$hello, self::plan(['url' => 'file:///dev/null'])],
			'A header is malformed.' => [$hello, self::plan(['url' => $origin, 'headers' => ["A: b\r\n\r\nGET /"]])],
			'A method is malformed.' => [$hello, self::plan(['url' => $origin, 'method' => 'GET /x'])],
			'past the limits.' => [$hello, self::plan(['url' => $origin], 513)],
		];
		foreach ($cases as $words => $messages) {
			$invitation = $this->listen(['-nocert', ...self::key(self::KEY)], $messages);

			self::assertGivesUp($words, $this->outcome($this->join($invitation)));
		}
		self::assertFalse(@stream_socket_accept($service, 0), 'The joiner contacted its own service.');
	}

	public function testACertificateIsNoSubstituteForTheToken(): void
	{
		$make = 'req -x509 -newkey ed25519 -nodes -subj /CN=127.0.0.1 -keyout key.pem -out certificate.pem';
		self::assertExitCode(0, $this->project->run(['openssl', ...explode(' ', $make)]));
		$invitation = $this->listen(['-key', 'key.pem', '-cert', 'certificate.pem'], [$this->hello()]);
		$trusting = ['SSL_CERT_FILE' => $this->project->path('certificate.pem')];

		self::assertGivesUp('does not know the token', $this->project->tally(['load', "--join=$invitation"], $trusting));
	}

	#[After]
	protected function stopStranger(): void
	{
		$this->stranger = null;
	}

	/**
	 * @return array<string, mixed>
	 */
	private function hello(): array
	{
		$version = substr(trim($this->project->tally(['--version'])->stdout), strlen('Tally '));

		return ['type' => 'hello', 'tally' => $version, 'pairing' => 1, 'loopback' => 'elsewhere'];
	}

	/**
	 * @param array<string, mixed> $request
	 * @return array<string, mixed>
	 */
	private static function plan(array $request, int $connections = 1): array
	{
		$plan = ['routes' => [['name' => 'a', 'request' => $request]], 'environment' => null];
		$plan += ['transport' => ['http' => 0, 'timeout' => 0.1], 'workers' => 0, 'mostConnections' => $connections];

		return ['type' => 'plan', 'plan' => $plan + ['warmUp' => 0.1, 'level' => 0.1, 'steady' => 0.1]];
	}

	/**
	 * @return list<string>
	 */
	private static function key(string $key): array
	{
		return ['-tls1_3', '-psk_identity', 'tally', '-psk', $key];
	}

	/**
	 * @param list<string> $args
	 * @param list<mixed> $messages
	 * @return string the invitation
	 */
	private function listen(array $args, array $messages): string
	{
		$this->speak(['s_server', '-accept', '127.0.0.1:0', ...$args], $messages);

		return self::await($this->stranger, '~^ACCEPT (\S+)\n~m') . '/' . self::KEY . 'ffffffff';
	}

	/**
	 * The server would hang up at the end of its input, so it reads a pipe that it holds open itself.
	 *
	 * @param list<string> $args
	 * @param list<mixed> $messages
	 */
	private function speak(array $args, array $messages): void
	{
		$this->project->write('said', implode("\n", array_map(json_encode(...), $messages)) . "\n");
		$input = $args[0] === 's_server' ? 'rm -f pipe; mkfifo pipe; exec <>pipe; cat said >pipe' : 'exec <said';
		$this->stranger = new Run(['sh', '-c', "$input; exec openssl \"\$@\"", 'sh', ...$args], $this->project->path());
	}

	/**
	 * Hangs up after a farewell, as Tally would.
	 */
	private function outcome(Run $tally): Result
	{
		$tally->waitUntil(fn (): bool => !$tally->isRunning() || str_contains($this->stranger->stdout(), '"farewell"'));
		$this->stranger = null;

		return $tally->wait();
	}
}
