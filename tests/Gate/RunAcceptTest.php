<?php declare(strict_types = 1);

namespace Tally\Tests\Gate;

/**
 * With --accept, a run fails on exactly what is left unaccepted.
 */
final class RunAcceptTest extends GateTestCase
{
	public function testASlowerCaseFailsOnlyIfItWasNotAccepted(): void
	{
		$this->tally(0, 'run --accept');
		$this->setWork(2);
		$this->replace('benchmarks/SumBench.php', "return implode(',', range(1, 1000));", 'throw new \Error();');

		$refused = $this->tally(1, 'run --accept --rebaseline --format=junit');
		self::assertSame(5, substr_count($refused->stdout, '<failure type="slower"'));
		self::assertStringEndsWith("Nothing was accepted.\n", $refused->stderr);

		$accepted = $this->tally(1, 'run --accept --format=junit', ['GITHUB_ACTIONS' => 'true']);
		self::assertStringContainsString('failures="0" errors="1"', $accepted->stdout);
		self::assertSame(1, substr_count($accepted->stderr, '::error '));
	}

	public function testAnExceededFormulaStillFails(): void
	{
		$this->addQuadratic("Complexity(size: 'size', formula: 'sqrt(n)')");

		$report = $this->tally(1, 'run --accept --output=out')->stdout;
		self::assertStringContainsString('Benchmarks failed: 2 slower', $report);
		self::assertStringContainsString('change the formula of their #[Complexity].', $report);
		self::assertStringContainsString("allows:\n  PairsBench::benchPairs@middle\n", $this->tally(1, 'accept out')->stderr);
		self::assertStringNotContainsString('Accept the new numbers', $this->tally(1, 'compare out')->stdout);
	}

	public function testTheReportFailsIfNothingCouldBeWritten(): void
	{
		$edit = "file_put_contents(__FILE__, '// edited', FILE_APPEND);";
		$this->replace('benchmarks/SumBench.php', 'return implode', "$edit return implode");

		$report = $this->tally(2, 'run --accept --filter=Other --format=json')->json();

		self::assertFalse($report['passed']);
		self::assertSame(['The numbers could not be accepted.'], $report['problems']);
	}
}
