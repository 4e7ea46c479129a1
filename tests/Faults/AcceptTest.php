<?php declare(strict_types = 1);

namespace Tally\Tests\Faults;

/**
 * Accept is to replace three benchmarks and write tally.lock, and something happens when it has replaced one.
 */
final class AcceptTest extends FaultsTestCase
{
	/** @var array<string, string> */
	private array $before;

	/** @var array<string, string> */
	private array $after;

	protected function setUp(): void
	{
		parent::setUp();
		self::assertExitCode(0, $this->project->run(['cc', '-shared', '-fPIC', '-o', 'rename.so', __DIR__ . '/rename.c']));
		$this->before = $this->sources();
		$this->tally(0, 'run --output=out --accept');
		$this->after = $this->sources();
		$this->restore();
	}

	public function testAnInterruptOrAFailureLeavesAllFilesNewOrAllOld(): void
	{
		foreach ([SIGINT, SIGTERM] as $signal) {
			$result = $this->tally(128 + $signal, 'accept out', env: $this->atSecondRename($signal));
			self::assertSame("Interrupted.\n", $result->stderr);
			self::assertSame($this->after, $this->sources());
			$this->assertPostConditions();
			$this->restore();
		}

		$result = $this->tally(2, 'accept out', env: $this->atSecondRename(null));

		self::assertStringMatchesFormat("Cannot replace %s/SecondBench.php: Input/output error.\n", $result->stderr);
		self::assertSame($this->before, $this->sources());
	}

	public function testFilesAsideAreClearedOnceTheirCommandIsKilledAndNotBefore(): void
	{
		$run = $this->start('accept out', env: $this->atSecondRename(SIGSTOP));
		$run->waitUntil(static fn (): bool => str_contains(file_get_contents("/proc/$run->pid/status"), "State:\tT"));
		$this->tally(0, 'list');
		self::assertCount(3, $this->filesAside());

		$run->signal(SIGKILL);

		self::finish(128 + SIGKILL, $run);
		$this->awaitEndOfProcesses();
		self::assertSame(['FirstBench.php' => $this->after['FirstBench.php']] + $this->before, $this->sources());
		$this->tally(0, 'accept out');
		self::assertSame($this->after, $this->sources());
	}

	public function testAProfileGetsItsNameOnlyWhenItIsWhole(): void
	{
		$this->project->write('kept/FirstBench.benchIt.1.json', 'earlier');
		$environment = ['RENAME_CALL' => '1'] + $this->atSecondRename(SIGKILL);

		$this->tally(128 + SIGKILL, 'profile First --output=kept', env: $environment);

		$this->awaitEndOfProcesses();
		self::assertSame(['FirstBench.benchIt.1.json'], array_map(basename(...), glob($this->project->path('kept/*'))));
		$again = $this->tally(0, 'profile First --output=kept --format=json');
		self::assertSame(['kept/FirstBench.benchIt.2.json'], self::column($again, 'profile'));
	}

	/**
	 * @param int|null $signal null makes it fail
	 * @return array<string, string|null>
	 */
	private function atSecondRename(?int $signal): array
	{
		return [
			'LD_PRELOAD' => $this->project->path('rename.so'),
			'RENAME_SIGNAL' => $signal === null ? null : (string) $signal,
			'ASAN_OPTIONS' => 'verify_asan_link_order=0',
		];
	}

	private function restore(): void
	{
		unlink($this->project->path('tally.lock'));
		foreach ($this->before as $name => $text) {
			$this->project->write("benchmarks/$name", $text);
		}
	}
}
