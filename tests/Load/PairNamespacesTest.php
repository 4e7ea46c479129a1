<?php declare(strict_types = 1);

namespace Tally\Tests\Load;

use PHPUnit\Framework\Attributes\After;
use PHPUnit\Framework\Attributes\Before;
use PHPUnit\Framework\Attributes\Group;
use Tally\Tests\Support\Project;
use Tally\Tests\Support\Run;

/**
 * Two network namespaces, joined by a veth pair and to nothing else, stand in for two machines.
 */
#[Group('slow')]
final class PairNamespacesTest extends PairTestCase
{
	private const HOST = '198.51.100.1';
	private const GUEST = '198.51.100.2';
	private const DELAY_MS = 10;

	/** @var array<string, string> by address */
	private array $namespaces = [];

	public function testAnotherMachineLoadsTheOwnServer(): void
	{
		$delay = ['qdisc', 'add', 'dev', 'wire', 'root', 'netem', 'delay', self::DELAY_MS . 'ms'];
		$isDelayed = $this->project->run(['tc', '-n', $this->namespaces[self::GUEST], ...$delay])->exitCode === 0;
		[$host, $guest] = $this->pair(['--filter=io', '--io-delay=20ms', '--phase=300ms', '--format=json']);

		[$here, $there] = [$host->wait(), $guest->wait()];
		self::assertExitCode(0, $here);
		self::assertExitCode(0, $there);
		self::assertStringContainsString('--join=' . self::HOST . ':', $here->stderr);
		self::assertStringContainsString(self::GUEST . ' has joined.', $here->stderr);
		$report = $here->json();
		$route = $report['routes'][0];
		self::assertSame([true, 'cli-server', 'paired'], [$report['ownServer'], $report['server']['sapi'], $route['mode']]);
		self::assertGreaterThanOrEqual($isDelayed ? self::DELAY_MS * 1e6 : 1, $route['roundTripNs']);
		self::assertLessThan(self::DELAY_MS * ($isDelayed ? 2e6 : 1e6), $route['roundTripNs']);
		self::assertGreaterThan(15e6, $route['serviceTimeNs']);
		foreach ([$host, $guest] as $side) {
			$ceiling = (float) str_replace(',', '', self::await($side, '~at most ([\d,]+) requests a second~'));
			self::assertEqualsWithDelta(2e9 / $route['roundTripNs'], $ceiling, 1);
		}
	}

	public function testBothSidesEndWhenTheCableIsCut(): void
	{
		[$host, $guest] = $this->pair(['--filter=io', '--phase=1000s', '--listen=0.0.0.0:7000']);
		self::await($host, '~: warm-up~');
		$this->ip(self::GUEST, 'link', 'set', 'dev', 'wire', 'down');

		self::assertGivesUp('The paired machine has vanished', $host->wait());
		self::assertGivesUp('The inviting machine has vanished', $guest->wait());
	}

	public function testANameThatLeadsToTheJoinersLoopbackIsNotLoaded(): void
	{
		$service = $this->start(self::GUEST, [PHP_BINARY, '-S', '127.0.0.1:8000']);
		self::await($service, '~started~');
		// "ip netns exec" gives the command mounts of its own.
		$this->project->write('hosts', "127.0.0.1 app.test\n");
		$mount = ['sh', '-c', 'mount --bind hosts /etc/hosts && exec "$@"', 'sh'];

		foreach ($this->pair(['http://app.test:8000/'], $mount) as $side) {
			self::assertGivesUp("http://app.test:8000 is that machine's own loopback", $side->wait());
		}
		self::assertStringNotContainsString('GET', $service->stderr());
	}

	#[Before(-1)]
	protected function makeNamespaces(): void
	{
		foreach ([self::HOST, self::GUEST] as $address) {
			$name = 'tally-' . bin2hex(random_bytes(6));
			if ($this->project->run(['env', 'ip', 'netns', 'add', $name])->exitCode !== 0) {
				self::markTestSkipped('It takes iproute2 and the right to make network namespaces.');
			}
			$this->namespaces[$address] = $name;
		}
		$peer = ['peer', 'name', 'wire', 'netns', $this->namespaces[self::GUEST]];
		$this->ip(self::HOST, 'link', 'add', 'name', 'wire', 'type', 'veth', ...$peer);
		foreach (array_keys($this->namespaces) as $address) {
			$this->ip($address, 'address', 'add', "$address/24", 'dev', 'wire');
			$this->ip($address, 'link', 'set', 'dev', 'wire', 'up');
			$this->ip($address, 'link', 'set', 'dev', 'lo', 'up');
		}
	}

	#[After(1)]
	protected function removeNamespaces(): void
	{
		foreach ($this->namespaces as $name) {
			$this->project->run(['ip', 'netns', 'delete', $name]);
		}
	}

	private function ip(string $machine, string ...$args): void
	{
		self::assertExitCode(0, $this->project->run(['ip', '-n', $this->namespaces[$machine], ...$args]));
	}

	/**
	 * @param list<string> $command
	 */
	private function start(string $machine, array $command): Run
	{
		$env = ['XDG_DATA_HOME' => $this->project->dataHome()];

		return new Run(['ip', 'netns', 'exec', $this->namespaces[$machine], ...$command], $this->project->path(), $env);
	}

	/**
	 * @param list<string> $args
	 * @param list<string> $wrapper of the joining command
	 * @return array{Run, Run}
	 */
	private function pair(array $args, array $wrapper = []): array
	{
		$load = [PHP_BINARY, Project::checkout('bin/tally'), 'load'];
		$host = $this->start(self::HOST, [...$load, '--pair', ...self::BRIEFLY, ...$args]);

		return [$host, $this->start(self::GUEST, [...$wrapper, ...$load, self::await($host, '~ (--join=\S+)\n~')])];
	}
}
