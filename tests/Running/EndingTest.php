<?php declare(strict_types = 1);

namespace Tally\Tests\Running;

use PHPUnit\Framework\Attributes\TestWith;
use Tally\Tests\Support\Run;

/**
 * Cases that never end, and have a child that ignores SIGTERM.
 */
final class EndingTest extends RunningTestCase
{
	public function testTheTimeLimitKillsTheWholeGroup(): void
	{
		self::configure(self::fill($this->project, 'endless'), '->withTimeLimits(1, 1.5)');

		$cases = self::cases($this->project->tally(['run', '--format=json', '--jobs=2']), 1);

		self::assertSame([
			'It was killed at the time limit of 1 s for the native run. withTimeLimits() changes the limit.',
			'It was killed at the time limit of 1.5 s under the simulation. withTimeLimits() changes the limit.',
		], array_column($cases, 'cause'));
		$this->assertNothingIsAlive();
	}

	#[TestWith([SIGINT])]
	#[TestWith([SIGTERM])]
	public function testAnInterruptEndsEveryChildAndLeavesNoFile(int $signal): void
	{
		$run = $this->startAndWaitForBothCases();

		$run->signal($signal);

		$result = $run->wait();
		self::assertExitCode(128 + $signal, $result);
		self::assertSame("Interrupted.\n", $result->stderr);
		self::assertSame(['.', '..'], scandir($this->project->path('temporary')));
		$this->assertNothingIsAlive();
	}

	public function testAKilledRunEndsItsChildrenAndTheNextCommandClearsItsFiles(): void
	{
		$run = $this->startAndWaitForBothCases();

		$run->signal(SIGKILL);

		self::assertExitCode(128 + SIGKILL, $run->wait());
		$this->assertNothingIsAlive();
		self::assertExitCode(0, $this->project->tally(['list', '.'], ['TMPDIR' => $this->project->path('temporary')]));
		self::assertSame(['.', '..'], scandir($this->project->path('temporary')));
	}

	private function startAndWaitForBothCases(): Run
	{
		self::fill($this->project, 'endless')->write('waiting', '');
		mkdir($this->project->path('temporary'));
		$run = $this->project->start(['run', '--jobs=2', '.'], ['TMPDIR' => $this->project->path('temporary')]);
		$run->waitUntil(fn (): bool => $this->project->read('waiting') === '..');

		return $run;
	}

	/**
	 * Waits for the lock, since a killed process takes a moment to go.
	 */
	private function assertNothingIsAlive(): void
	{
		self::assertFileExists($this->project->path('alive'));
		self::assertExitCode(0, $this->project->run(['flock', '--timeout=30', 'alive', 'true']));
	}
}
