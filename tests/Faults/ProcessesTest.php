<?php declare(strict_types = 1);

namespace Tally\Tests\Faults;

use PHPUnit\Framework\Attributes\Group;
use PHPUnit\Framework\Attributes\TestWith;

final class ProcessesTest extends FaultsTestCase
{
	#[TestWith(['checking', false, 'Its process died of signal 9'])]
	#[TestWith(['counting', false, 'Its process died of signal 9 (Killed) under the simulation'])]
	#[TestWith(['checking', true, 'The server died of signal 9'])]
	#[TestWith(['counting', true, 'The server died of signal 9'])]
	public function testAKilledWorkerOrServerCostsOnlyItsCase(string $stage, bool $killsServer, string $cause): void
	{
		$this->at("$stage-second", 'leaveDescendant(true); hold();');
		$run = $this->start('run --jobs=1 --format=json');

		posix_kill($this->awaitHold($run)[(int) $killsServer], SIGKILL);

		$result = self::finish(1, $run);
		self::assertSame(['new', 'not-measured', 'new'], self::column($result, 'status'));
		self::assertStringStartsWith($cause, self::column($result, 'cause')[1]);
	}

	public function testACaseThatAKilledServerHadNotStartedIsMeasured(): void
	{
		$this->at('checking-third', 'hold();');
		$run = $this->start('run --jobs=1 --format=json');
		$this->awaitHold($run);
		$server = array_key_first(preg_grep('~--tool=tally~', $this->processes()));
		$run->waitUntil(static fn (): bool => str_contains(file_get_contents("/proc/$server/wchan"), 'poll'));
		posix_kill($server, SIGSTOP);
		$this->letGo();
		$run->waitUntil(static fn (): bool => str_contains(file_get_contents("/proc/$server/fdinfo/3"), 'scm_fds: 2'));

		posix_kill($server, SIGKILL);

		self::assertSame(['new', 'new', 'new'], self::column(self::finish(0, $run), 'status'));
	}

	#[Group('slow')]
	public function testAServerThatIsKilledWhileItStartsCostsNoCase(): void
	{
		$run = $this->start('run --engine=callgrind --format=json --filter=First', env: $this->holdFirstValgrind());

		posix_kill($this->awaitHold($run)[0], SIGKILL);

		self::assertSame(['new'], self::column(self::finish(0, $run), 'status'));
	}

	public function testAKilledSuiteProcessEndsTheRun(): void
	{
		$this->at('configuration', 'leaveDescendant(true); hold();');
		$run = $this->start('run');

		posix_kill($this->awaitHold($run)[0], SIGKILL);

		self::assertSame("tally.php: Loading the file died of signal 9 (Killed).\n", self::finish(2, $run)->stderr);
	}

	public function testADaemonLivesAsLongAsItsCase(): void
	{
		$lives = 'posix_kill((int) file_get_contents("descendant"), 0)';
		$this->at('checking-first', "leaveDescendant(true); $lives or throw new Exception('Gone too early.');");
		$this->at('checking-second', "$lives and throw new Exception('Still there.');");
		$this->at('counting-first', 'require "at-checking-first.php";');
		$this->at('counting-second', 'require "at-checking-second.php";');

		self::assertSame(['new', 'new', 'new'], self::column($this->tally(0, 'run --jobs=1 --format=json'), 'status'));
	}

	public function testAChildThatTheCommandInheritsIsLeftAlone(): void
	{
		$this->tally(0, 'list', '(cd /; exec setsid sleep 600) & echo $! >inherited; exec "$@"');

		$pid = (int) $this->project->read('inherited');
		$status = (string) @file_get_contents("/proc/$pid/status");
		posix_kill($pid, SIGKILL);
		self::assertMatchesRegularExpression('~State:\t[RSD]~', $status);
	}

	public function testInheritedDescriptorsServeForReportsAndReachNoChild(): void
	{
		$check = 'foreach ([9, 60] as $fd) str_ends_with((string) @readlink("/proc/self/fd/$fd"), "/inherited") and exit($fd);';
		foreach (['configuration', 'checking-first', 'counting-first'] as $stage) {
			$this->at($stage, $check);
		}

		$this->tally(0, 'run --filter=First --report=csv:/dev/fd/9', 'exec "$@" 9>inherited 60<inherited');

		self::assertStringContainsString('FirstBench::benchIt', $this->project->read('inherited'));
	}
}
