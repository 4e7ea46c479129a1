<?php declare(strict_types = 1);

namespace Tally\Tests\Reports;

/**
 * Whatever decides the verdict shows in every format that can hold it.
 */
final class VerdictTest extends ReportsTestCase
{
	private const REPORTS = ['--report=json:json', '--report=junit:junit', '--report=gitlab:gitlab', '--report=csv:csv'];

	public function testStrictTurnsNewAndFasterCasesIntoFailures(): void
	{
		$this->keepPassing();
		$this->compare(0, self::REPORTS);
		self::assertSame([], $this->junit('//failure | //error'));

		$result = $this->compare(1, ['--strict', ...self::REPORTS], $this->github());

		self::assertStringContainsString("With --strict, new and faster cases fail too.\n", $result->stdout);
		self::assertSame(2, preg_match_all('~^::error ~m', $result->stdout));
		self::assertEqualsCanonicalizing(['faster', 'new'], $this->junit('//failure/@type'));
		self::assertSame(['major', 'major'], array_column($this->json('gitlab'), 'severity'));
		self::assertSame([false, true], [$this->json('json')['passed'], $this->json('json')['strict']]);
	}

	public function testAMissingShardFailsThoughEveryCasePasses(): void
	{
		$this->keepPassing();
		$this->changeRun(['shards' => 2]);

		$result = $this->compare(1, self::REPORTS, $this->github());

		[$problem] = $this->json('json')['problems'];
		self::assertFalse($this->json('json')['passed']);
		self::assertStringContainsString("\nProblems\n  $problem\n", $result->stdout);
		self::assertStringStartsWith("::error title=Benchmarks::$problem\n", $result->stdout);
		self::assertSame([$problem], self::texts(self::rendered($this->project->read('summary.md')), '//li'));
		self::assertSame(['1', $problem], $this->junit('//testsuite/@failures | //failure'));
		self::assertSame($problem, $this->json('gitlab')[0]['description']);
		self::assertContains(['', 'problem', '', '', '', '', '', '', $problem], self::rows($this->project->read('csv')));
	}

	public function testAnotherEnvironmentOpensTheReport(): void
	{
		$this->keepPassing();
		self::assertExitCode(0, $this->project->tally(['accept', 'kept']));
		$this->changeRun(['environment' => ['libc' => '*other* <b> [libc](x) www.example.org']]);

		$result = $this->compare(0, ['--report=markdown:markdown', ...self::REPORTS]);

		['environmentChanges' => [$change], 'environmentAdvice' => $advice] = $this->json('json');
		self::assertStringContainsString('run --against=<ref>', $advice);
		$page = self::rendered($this->project->read('markdown'));
		self::assertStringStartsWith('libc: *other* <b>', $change);
		self::assertStringStartsWith("The environment differs from tally.lock\n  $change\n$advice\n\n", $result->stdout);
		self::assertStringContainsString(' accept --rebaseline kept', $result->stdout);
		self::assertSame([$change, $advice], self::texts($page, '//li | //li/* | //p[1]'));
		self::assertStringContainsString($change, $this->junit('//skipped')[0]);
		self::assertSame(['tally/environment'], array_column($this->json('gitlab'), 'check_name'));
	}

	public function testAComplexityClassIsJudgedByInstructionsAlone(): void
	{
		$this->copy('PairsBench.php');
		$this->keep([
			'PairsBench::benchPairs@small' => self::numbers(1000),
			'PairsBench::benchPairs@large' => self::numbers(4000),
		]);

		self::assertStringContainsString(
			"If it is the price of a fix, accept the new complexity class.\n\n"
				. "  Benchmark                      Metric         Expected   Measured     Change   Allowed\n"
				. "  PairsBench::benchPairs@large   instructions     2.000K     4.000K   +100.0 %     ±10 %\n\n",
			$this->compare(1)->stdout,
		);

		$result = $this->compare(0, ['--metrics=memory', ...self::REPORTS]);

		self::assertStringStartsWith("Benchmarks passed: 2 skipped\n", $result->stdout);
		self::assertCount(2, $this->junit('//skipped'));
		self::assertSame([], $this->json('gitlab'));
	}

	/**
	 * @return list<string>
	 */
	private function junit(string $query): array
	{
		return self::texts(self::xml($this->project->read('junit')), $query);
	}

	/**
	 * @return array<mixed>
	 */
	private function json(string $file): array
	{
		return json_decode($this->project->read($file), true);
	}
}
