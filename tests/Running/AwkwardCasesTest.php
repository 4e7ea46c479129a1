<?php declare(strict_types = 1);

namespace Tally\Tests\Running;

use PHPUnit\Framework\Attributes\TestWith;
use Tally\Tests\Support\Project;

/**
 * One run of many cases that misbehave.
 */
final class AwkwardCasesTest extends RunningTestCase
{
	private static Project $awkward;

	/** @var array<string, array<string, mixed>> */
	private static array $cases;

	public static function setUpBeforeClass(): void
	{
		self::$awkward = self::fill(new Project(), 'awkward');
		self::$cases = self::cases(self::$awkward->tally(['run', '--format=json']), 1);
	}

	public static function tearDownAfterClass(): void
	{
		self::$awkward->remove();
	}

	#[TestWith([
		'FailingBench::benchThrow',
		"Threw RuntimeException: bad \\x1B[1m\\x80\ncaused by LogicException: at the root\nat FailingBench.php:7",
	])]
	#[TestWith(['FailingBench::benchExit', 'Its process exited with code 0. A case must return, and not call exit().'])]
	#[TestWith(['FailingBench::benchExitLate', 'Its process exited with code 3. A case must return, and not call exit().'])]
	#[TestWith([
		'FailingBench::benchMemory',
		"Fatal error: Allowed memory size of %d bytes exhausted%S (tried to allocate %d bytes)\nat FailingBench.php:22",
	])]
	#[TestWith([
		'FailingBench::benchRecursion',
		"Fatal error: Allowed memory size of %d bytes exhausted%S (tried to allocate %d bytes)\nat FailingBench.php:27",
	])]
	#[TestWith(['FailingBench::benchSignal', 'Its process died of signal 15 (Terminated).'])]
	#[TestWith([
		'FailingBench::benchCrash',
		'Its process died of signal 11 (Segmentation fault). '
			. 'An endless recursion through a callback or a magic method can cause this.',
	])]
	#[TestWith(['FailingBench::benchNoAutoloader', "Threw Error: alone\nat FailingBench.php:43"])]
	#[TestWith(['MeterBench::benchLeftPaused', 'The benchmark left the meter paused. Call resume() before it returns.'])]
	#[TestWith(['MeterBench::benchResumeTwice', "The meter is not paused, so it cannot be resumed.\nat MeterBench.php:20"])]
	#[TestWith([
		'MeterBench::benchPauseTwice',
		"The meter is paused already. Use exclude() for pauses that nest.\nat MeterBench.php:26",
	])]
	#[TestWith(['MeterBench::benchLeftInFiber', 'The benchmark left a fiber suspended in exclude(), and so the meter paused.'])]
	#[TestWith([
		'EagerBench::benchNothing',
		"The meter cannot be used in the constructor, which is never counted.\nat EagerBench.php:7",
	])]
	#[TestWith(['ProfileBench::benchSum@missing', 'Cannot read %s.out: No such file or directory.'])]
	#[TestWith(['ProfileBench::benchSum@cut', 'The profile is cut short: it has no totals of the benchmark.'])]
	#[TestWith(['ProfileBench::benchSum@zero', 'The profile is all zero.'])]
	public function testIsNotMeasured(string $id, string $cause): void
	{
		self::assertSame(['not-measured', null], [self::$cases[$id]['status'], self::$cases[$id]['measured']]);
		self::assertStringMatchesFormat($cause, self::$cases[$id]['cause']);
	}

	#[TestWith(['UnrulyBench::benchPrint@noisy'])]
	#[TestWith(['UnrulyBench::benchStdin'])]
	#[TestWith(['UnrulyBench::benchStdout'])]
	#[TestWith(['UnrulyBench::benchGlobalState'])]
	#[TestWith(['UnrulyBench::benchFiber'])]
	#[TestWith(['ForkBench::benchReturn'])]
	#[TestWith(['ForkBench::benchExit'])]
	#[TestWith(['ForkBench::benchThrow'])]
	public function testIsMeasuredAsUsual(string $id): void
	{
		self::assertSame('new', self::$cases[$id]['status'], self::$cases[$id]['cause'] ?? '');
		self::assertGreaterThan(0, self::$cases[$id]['measured']['instructions']);
		self::assertArrayNotHasKey('output', self::$cases[$id]);
	}

	public function testAForkRunsNoAfterHook(): void
	{
		self::assertSame(str_repeat("after\n", 3 * 2), self::$awkward->read('after.log'));
	}

	public function testOutputStaysText(): void
	{
		self::assertSame(
			"\\x3A:error::one\na ##\\x5Berror]two\n\\x1B[31mred\\x80\\x0D\n",
			self::$cases['FailingBench::benchLogCommands']['output'],
		);
	}

	public function testOutputIsBounded(): void
	{
		$lines = static fn (int $first): string => vsprintf(str_repeat("%029d\n", 20), range($first, $first + 19));

		self::assertSame(
			$lines(1) . "[2998800 bytes left out]\n" . $lines(99_981),
			self::$cases['FailingBench::benchFlood']['output'],
		);
	}

	#[TestWith(['benchPause'])]
	#[TestWith(['benchNested'])]
	#[TestWith(['benchThrowInExclude'])]
	#[TestWith(['benchInterleavedFibers'])]
	public function testPausedWorkIsNotCounted(string $method): void
	{
		$once = self::$cases['MeterBench::benchOnce']['measured'];
		$measured = self::$cases["MeterBench::$method"]['measured'];

		self::assertEqualsWithDelta(1, $measured['instructions'] / $once['instructions'], 0.02);
		self::assertEqualsWithDelta(1, $measured['memory'] / $once['memory'], 0.1);
	}

	public function testHooksAndWarmupCallsAreNotCounted(): void
	{
		$cold = self::$cases['WarmupBench::benchCold']['measured'];
		$warm = self::$cases['WarmupBench::benchWarm']['measured'];

		self::assertGreaterThan(10_000, $cold['instructions']);
		self::assertEqualsWithDelta(200_000, $cold['memory'], 70_000);
		self::assertLessThan(PHP_DEBUG ? 600 : 200, $warm['instructions']);
		self::assertSame(0, $warm['memory']);
	}

	public function testAnEmptyBenchmarkCostsNothing(): void
	{
		$case = self::$cases['UnrulyBench::benchEmpty'];

		self::assertSame(['unchanged', 0, 0], [$case['status'], $case['measured']['instructions'], $case['measured']['memory']]);
		self::assertGreaterThanOrEqual(0, $case['measured']['cycles']);
		self::assertSame('slower', self::$cases['UnrulyBench::benchNoLongerEmpty']['status']);
	}

	public function testTheTerminalReportShowsCausesOutputAndAmountsAgainstZero(): void
	{
		$result = self::$awkward->tally(['run', '--jobs=1', '--show-output', '--filter=/LogCommands|NoLongerEmpty/']);

		self::assertExitCode(1, $result);
		self::assertStringMatchesFormat(<<<'TEXT'
			Tally counts 2 cases under its CPU simulation, 1 at once.

			ES                                                                  2 / 2 (100%%)

			Benchmarks failed: 1 slower, 1 not measured
			%s

			Slower than expected
			%s

			  Benchmark  %s
			  UnrulyBench::benchNoLongerEmpty   instructions          0 %s +%s        ±0
			                                    cycles                0 %s +%s   ±2.000K
			                                    memory               0B   %fKiB   +%fKiB       ±0B

			Where the work goes
			%a

			Not measured

			  FailingBench::benchLogCommands
			    Threw Error
			    at FailingBench.php:50
			    It printed:
			    | \x3A:error::one
			    | a ##\x5Berror]two
			    | \x1B[31mred\x80\x0D

			Output

			  UnrulyBench::benchNoLongerEmpty
			    | goodbye

			Reproduce locally
			  %s run --filter='UnrulyBench::benchNoLongerEmpty'
			  %s run --filter='FailingBench::benchLogCommands'

			Accept the new numbers
			  %s run --output=tmp/tally
			  %s accept tmp/tally

			Patch that accepts them
			%a
			TEXT, $result->stdout);
	}
}
