<?php declare(strict_types = 1);

namespace Tally\Tests\Machine;

use Tally\Tests\Support\Project;
use Tally\Tests\Support\Run;

/**
 * The network stage, against templates/speed-server.php on loopback.
 */
final class NetworkTest extends MachineTestCase
{
	private Project $site;

	private ?Run $server = null;

	protected function tearDown(): void
	{
		$this->server = null;
		parent::tearDown();
	}

	public function testItSpeaksTheProtocolOfCfspeedtest(): void
	{
		$url = $this->serve('');

		$result = $this->rate(0, "--only=network --phase=1min --network=$url/speed/");

		$requests = ['GET /speed/__down?bytes=0 0' => 26];
		foreach (['GET /speed/__down?bytes=%d 0', 'POST /speed/__up %d'] as $request) {
			foreach ([100_000, 1_000_000, 10_000_000, 25_000_000] as $bytes) {
				$requests[sprintf($request, $bytes)] = 3;
			}
		}
		self::assertSame($requests, array_count_values(file($this->site->path('log'), FILE_IGNORE_NEW_LINES)));
		self::assertCount(8, array_filter(self::figures($result, 'network', 'bit/s')));
		self::assertStringNotContainsString('127.0.0.1', $result->stdout);
	}

	public function testTheServersOwnTimeIsNoLatencyAndASlowTransferIsTheLast(): void
	{
		$url = $this->serve(<<<'PHP'
			$start = hrtime(true);
			usleep(($_GET['bytes'] ?? '') === '0' ? 40_000 : 100_000);
			header('Server-Timing: edge;dur=7, cfRequestDuration;dur=' . (hrtime(true) - $start) / 1e6);
			PHP);

		$result = $this->rate(0, "--only=network --phase=50ms --network=$url");

		$rates = self::figures($result, 'network', 'bit/s');
		self::assertLessThan(33_000_000, self::figures($result, 'network', 'ns')['lowest latency']);
		self::assertSame(['download 100 kB', 'upload 100 kB'], array_keys($rates));
		// 800,000 bits in no less than a tenth of a second.
		self::assertEqualsWithDelta(4_500_000, max($rates), 3_500_000);
	}

	public function testAServerThatSpeaksAnotherProtocolFailsTheStage(): void
	{
		$url = $this->serve('if (str_starts_with($_SERVER["REQUEST_URI"], "/page")) die("A page"); $_GET = [];');
		$reasons = [];

		foreach (["$url/page", $url, 'http://127.0.0.1:1'] as $server) {
			$reasons[] = strtok($this->rate(1, "--only=network --network=$server")->json()['stages']['network']['reason'], '.');
		}

		self::assertSame(
			[
				'The server sent 6 bytes where 0 were asked for',
				'The server answered GET /__down with the status 404',
				'GET /__down got no whole answer',
			],
			$reasons,
		);
	}

	/**
	 * @param string $code runs before each request
	 */
	private function serve(string $code): string
	{
		$template = var_export(Project::checkout('templates/speed-server.php'), true);
		$this->site = $this->newProject()->write('router.php', <<<PHP
			<?php
			\$length = \$_SERVER['CONTENT_LENGTH'] ?? 0;
			file_put_contents('log', "\$_SERVER[REQUEST_METHOD] \$_SERVER[REQUEST_URI] \$length\\n", FILE_APPEND);
			$code
			require $template;
			PHP);
		$command = [PHP_BINARY, '-d', 'enable_post_data_reading=0', '-S', '127.0.0.1:0', 'router.php'];
		$server = $this->server = new Run($command, $this->site->path());
		$server->waitUntil(static fn (): bool => str_contains($server->stderr(), 'started'));
		preg_match('~http://[\d.:]+~', $server->stderr(), $url);

		return $url[0];
	}
}
