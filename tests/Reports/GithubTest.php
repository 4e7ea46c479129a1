<?php declare(strict_types = 1);

namespace Tally\Tests\Reports;

final class GithubTest extends ReportsTestCase
{
	public function testTheSummaryAndTheAnnotations(): void
	{
		$this->keepMixed();
		$this->project->write('summary.md', 'Earlier');
		symlink(dirname($this->project->path()), $this->project->path('.workspace'));
		$env = ['GITHUB_WORKSPACE' => $this->project->path('.workspace')] + $this->github();

		$result = $this->compare(1, ['--format=markdown'], $env);

		$annotations = self::annotations($result->stderr);
		self::assertSame("Earlier\n\n$result->stdout", $this->project->read('summary.md'));
		self::assertSame(['error', 'error', 'warning', 'notice'], array_column($annotations, 'type'));
		self::assertSame(
			[
				'type' => 'error',
				'message' => 'App\MixedBench::benchSlower is slower: instructions 1.500K, expected 1.000K '
					. '(+50.0 %, allowed ±2 %); cycles 100.0K; memory 1.000KiB',
				'file' => basename($this->project->path()) . '/benchmarks/MixedBench.php',
				'line' => '15',
				'title' => 'Benchmark slower: App\MixedBench::benchSlower',
			],
			$annotations[0],
		);
		self::assertStringContainsString(
			"\nrm -rf tmp/tally\ngh run download 123 -R owner/repo -p 'tally-*' -D tmp/tally\n",
			$result->stdout,
		);
	}

	public function testTheLargestSlowdownComesFirst(): void
	{
		$this->keepMixed(['benchFaster' => self::numbers(1200), 'benchBroken' => self::numbers(9000)]);

		$annotations = self::annotations($this->compare(1, [], $this->github())->stdout);

		self::assertSame(['25', '15', '20', '29'], array_column($annotations, 'line'));
	}

	public function testAnnotationsAreEncoded(): void
	{
		[$id] = $this->keepNamed(['a,file=b::%0A'], ['cause' => "100%25\nof it"]);

		[$annotation] = self::annotations($this->compare(1, [], $this->github())->stdout);

		self::assertSame(
			["$id is not measured: 100%25\nof it", 'benchmarks/NamesBench.php', "Benchmark not measured: $id"],
			[$annotation['message'], $annotation['file'], $annotation['title']],
		);
	}

	public function testAHugeReportKeepsWithinTheLimits(): void
	{
		$this->keepNamed(array_map(strval(...), range(1, 300)), ['cause' => str_repeat('ž', 5000)]);
		$this->project->write('summary.md', str_repeat("Earlier\n", 50_000));

		$annotations = self::annotations($this->compare(1, [], $this->github())->stdout);

		$summary = $this->project->read('summary.md');
		self::assertCount(10, $annotations);
		self::assertSame('And 291 more. See the job summary.', $annotations[9]['message']);
		self::assertLessThanOrEqual(4096, strlen($annotations[0]['message']));
		self::assertStringEndsWith('ž…', $annotations[0]['message']);
		self::assertLessThanOrEqual(1 << 20, strlen($summary));
		self::assertStringContainsString("### Benchmarks failed: 300 not measured\n", $summary);
		self::assertStringContainsString("And 236 more. The log has them all.\n\n### Reproduce locally\n", $summary);
	}

	public function testAShardLeavesBothToCompare(): void
	{
		$this->keepNamed(['a', 'b', 'c', 'd'], self::numbers(1));

		$result = $this->project->tally(['run', '--shard=1/2'], $this->github());

		self::assertStringContainsString('Benchmarks passed: 2 new', $result->stdout);
		self::assertSame([], self::annotations($result->stdout . $result->stderr));
		self::assertFileDoesNotExist($this->project->path('summary.md'));
	}

	/**
	 * Reads a log as GitHub's runner does.
	 *
	 * @return list<array<string, string>>
	 */
	private static function annotations(string $log): array
	{
		preg_match_all('~^\s*::(\w+) ?(.*?)::(.*)~m', $log, $commands, PREG_SET_ORDER);
		$annotations = [];
		foreach ($commands as [, $type, $properties, $message]) {
			$annotation = ['type' => $type, 'message' => rawurldecode($message)];
			foreach (explode(',', $properties) as $property) {
				[$name, $value] = explode('=', $property, 2);
				$annotation[$name] = rawurldecode($value);
			}
			$annotations[] = $annotation;
		}

		return $annotations;
	}
}
