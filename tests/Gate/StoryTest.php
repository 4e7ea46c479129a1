<?php declare(strict_types = 1);

namespace Tally\Tests\Gate;

final class StoryTest extends GateTestCase
{
	public function testFromNewCasesThroughASlowdownToGreen(): void
	{
		$this->commit();
		$report = $this->tally(0, 'run')->stdout;
		self::assertStringContainsString('Benchmarks passed: 6 new', $report);
		self::assertSame(1, preg_match('~^(diff --git|--- ).*~ms', $report, $patch), $report);
		$this->project->write('out/new.patch', $patch[0]);
		$this->git('apply', 'out/new.patch');
		$this->commit();
		self::assertFileExists($this->project->path('tally.lock'));
		self::assertStringContainsString('Benchmarks passed: 6 unchanged', $this->tally(0, 'run --strict')->stdout);

		$this->setWork(2);
		$this->commit();
		$github = [
			'GITHUB_ACTIONS' => 'true',
			'GITHUB_WORKSPACE' => $this->project->path(),
			'GITHUB_STEP_SUMMARY' => $this->project->path('out/summary.md'),
			'GITHUB_REPOSITORY' => 'owner/repo',
			'GITHUB_RUN_ID' => '42',
		];
		foreach ([1, 2, 3, 4] as $shard) {
			$log = $this->tally(1, "run --shard=$shard/4 --output=out/tally-$shard", $github)->stdout;
			self::assertStringNotContainsString('::error', $log);
		}
		self::assertFileDoesNotExist($this->project->path('out/summary.md'));

		$log = $this->tally(1, 'compare out', $github)->stdout;
		self::assertStringContainsString('Benchmarks failed: 5 slower, 1 unchanged', $log);
		self::assertSame(5, preg_match_all('~^::error file=benchmarks/SumBench\.php,line=\d+,~m', $log));
		self::assertStringContainsString("gh run download 42 -R owner/repo -p 'tally-*' -D tmp/tally", $log);
		self::assertStringContainsString('5 slower, 1 unchanged', $this->project->read('out/summary.md'));

		self::assertStringEndsWith("Accepted the numbers of 5 cases.\n", $this->tally(0, 'accept out')->stdout);
		self::assertSame(['unchanged' => 6], self::statuses($this->tally(0, 'compare out --format=json')));
		self::assertSame(['unchanged' => 6], self::statuses($this->tally(0, 'run --strict --format=json')));
	}

	public function testStrictFailsNewAndFasterCases(): void
	{
		$this->setWork(2);
		$this->tally(1, 'run --strict --output=out');
		$this->tally(0, 'accept out');
		$this->setWork(1);

		self::assertSame(['faster' => 5, 'unchanged' => 1], self::statuses($this->tally(0, 'run --output=out --format=json')));
		self::assertFalse($this->tally(1, 'compare out --strict --format=json')->json()['passed']);
	}

	public function testOnlyTheChosenMetricsAreJudgedAndAccepted(): void
	{
		$this->tally(0, 'run --accept');
		$before = $this->project->read('benchmarks/SumBench.php');
		$this->setWork(2);

		self::assertSame(['unchanged' => 6], self::statuses($this->tally(0, 'run --metrics=memory --format=json')));
		$this->tally(1, 'run --metrics=instructions --metrics=memory');
		$result = $this->tally(1, 'run --metrics=instructions --output=out --format=json');
		self::assertSame(['instructions'], array_keys($result->json()['cases'][0]['measured']));
		self::assertStringContainsString('The results have no cycles', $this->tally(2, 'compare out --metrics=cycles')->stderr);

		$this->tally(0, 'accept out');
		$after = $this->project->read('benchmarks/SumBench.php');
		self::assertNotSame($before, $after);
		self::assertSame(...preg_replace("~instructions: '[^']*'~", '', [$before, $after]));
	}

	public function testAcceptLeavesWhatWasNotMeasured(): void
	{
		$this->replace('benchmarks/SumBench.php', "return implode(',', range(1, 1000));", 'throw new \Error();');
		$this->tally(1, 'run --output=out');

		$result = $this->tally(1, 'accept out');

		self::assertStringContainsString('Accepted the numbers of 5 cases.', $result->stdout);
		self::assertStringContainsString("not measured:\n  App\SumBench::benchOther\n", $result->stderr);
	}
}
