<?php declare(strict_types = 1);

namespace Tally\Tests\Engine;

use PHPUnit\Framework\Attributes\RequiresPhpExtension;

#[RequiresPhpExtension('pcntl')]
#[RequiresPhpExtension('posix')]
final class ChildrenTest extends EngineTestCase
{
	/** Less than spin.c runs for ten arguments, and more than any of the cases here needs without it. */
	private const WORK = 30_000_000;

	private const PROGRAM = './program 0 1 2 3 4 5 6 7 8 9';

	public function testChildrenOfTheCallAreCounted(): void
	{
		$this->compile('spin.c');
		$command = var_export(self::PROGRAM, true);
		$this->writeBenchmarks([
			'Fork' => 'fork(fn () => spin(5_000_000));',
			'Grandchild' => 'fork(fn () => fork(fn () => spin(5_000_000)));',
			'ProcOpen' => "proc_close(proc_open(explode(' ', $command), [], \$pipes));",
			'Popen' => "pclose(popen($command, 'r'));",
			'Pipeline' => "exec('true | ' . $command . ' | cat');",
			'FailedExec' => 'fork(function () { @pcntl_exec("./missing"); spin(5_000_000); });',
		]);

		$cases = $this->runBenchmarks();

		self::assertCount(6, $cases);
		foreach ($cases as $name => $case) {
			self::assertGreaterThan(self::WORK, $case['measured']['instructions'], $name);
		}
	}

	public function testOtherChildrenRunNativelyAndUncounted(): void
	{
		$this->compile('spin.c');
		$run = 'exec("' . self::PROGRAM . '; grep -c tally-engine /proc/self/maps >>engines");';
		$this->writeBenchmarks(
			['Paused' => "\$this->meter->exclude(function () { $run });"],
			"#[Tally\\Attribute\\Before] public function prepare(): void { $run }",
		);

		self::assertLessThan(10_000, $this->runBenchmarks()['Paused']['measured']['instructions']);
		self::assertSame("0\n0\n0\n0\n", $this->project->read('engines'));
	}

	public function testATerminatedChildIsCountedWhereverTheSignalFindsIt(): void
	{
		$bodies = [];
		foreach ([0, 2, 5, 10, 20, 40, 150] as $delay) {
			$bodies["After$delay"] = "\$child = proc_open(['sleep', '60'], [], \$pipes); usleep({$delay}000);"
				. 'while (proc_get_status($child)["running"]) { proc_terminate($child); usleep(1000); }';
		}
		$this->writeBenchmarks($bodies);

		self::assertSame(array_fill(0, 7, 'new'), array_column($this->runBenchmarks(), 'status'));
	}

	public function testAChildWhoseWorkIsUnknownLeavesTheCaseNotMeasured(): void
	{
		$this->writeBenchmarks([
			'Fork' => 'if (!pcntl_fork()) { sleep(60); }',
			'Background' => 'exec("sleep 60 >/dev/null 2>&1 &");',
			'Killed' => 'posix_kill(pcntl_fork() ?: exit(sleep(60)), SIGKILL); pcntl_wait($status);',
		]);

		$cases = $this->runBenchmarks([], 1);

		self::assertCount(3, $cases);
		foreach ($cases as $name => $case) {
			self::assertStringContainsString('outlived the counted call', $case['cause'] ?? '', $name);
		}
	}

	public function testASecondCoreChangesNoNumber(): void
	{
		$work = '$numbers = range(1, 200_000); shuffle($numbers); sort($numbers);';
		$this->writeBenchmarks(['Long' => "$work fork(fn () => spin(1000)); $work"]);

		$alone = $this->runBenchmarks(['--jobs=1'])['Long'];

		self::assertSame($alone['measured'], $this->runBenchmarks(['--jobs=2'])['Long']['measured']);
	}

	public function testACrashEndsACaseThatHasASecondCore(): void
	{
		$crash = 'if (file_exists("checked")) { spin(20_000_000); posix_kill(getmypid(), SIGSEGV); } touch("checked");';
		$this->writeBenchmarks(['Long' => $crash]);

		self::assertStringContainsString('died of signal 11', $this->runBenchmarks(['--jobs=2'], 1)['Long']['cause']);
	}
}
