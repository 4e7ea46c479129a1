<?php declare(strict_types = 1);

namespace Tally\Tests\Reports;

use Tally\Tests\Support\Result;

/**
 * The reports of "tally time". tests/c/orchestrator/timing_report_test.c has their layout for chosen times.
 */
final class TimesTest extends ReportsTestCase
{
	private const SECRET = 'hunter2-hunter2';

	public function testEveryFormatTellsOfOneRun(): void
	{
		$formats = ['text', 'markdown', 'junit', 'gitlab', 'bencher', 'github-benchmark', 'csv'];
		$reports = array_map(static fn (string $format): string => "--report=$format:out/$format", $formats);

		$start = microtime(true);
		$result = $this->time(['--format=json', '--scaling', '--tag=tried', '--save=kept/run.json', ...$reports], [
			'GITHUB_ACTIONS' => 'true',
			'GITHUB_STEP_SUMMARY' => $this->project->path('summary.md'),
		]);

		self::assertExitCode(1, $result);
		$report = $result->json();
		self::assertSame([1, false], [$report['version'], $report['passed']]);
		self::assertSame(['new', 'new', 'skipped', 'not-measured'], array_column($report['cases'], 'status'));
		self::assertSame([null, null, null, null], array_column($report['cases'], 'expected'));
		[$small, $large] = $report['cases'];
		self::assertSame(['benchmarks/NapBench.php', 9], [$small['file'], $small['line']]);
		self::assertSame(['tried'], $report['history']['run']['tags']);
		self::assertGreaterThan(5.5e6, $report['elapsedNs']);
		self::assertGreaterThan($start, $report['startedAt'] / 1e6);
		self::assertLessThan(microtime(true), $report['startedAt'] / 1e6 + $report['elapsedNs'] / 1e9);
		$samples = $small['samples']['realNs'];
		sort($samples);
		self::assertCount(5, $samples);
		self::assertSame([$samples[2], $samples[0]], [$small['measured']['medianNs'], $small['measured']['minNs']]);
		self::assertEqualsWithDelta(
			log10($large['measured']['medianNs'] / $samples[2]),
			$report['scaling'][0]['exponent'],
			1e-9,
		);
		self::assertStringStartsWith('Tally times 4 cases.', $result->stderr);
		self::assertStringContainsString('::error file=benchmarks/NapBench.php,line=19,', $result->stderr);
		self::assertSame($this->project->read('out/markdown'), $this->project->read('summary.md'));
		$this->assertFilesHave($small['id'], $samples[2]);

		$kept = $this->project->read('kept/run.json');
		self::assertSame(array_diff_key($small, ['file' => 0, 'line' => 0]), json_decode($kept, true)['cases'][0]);
		self::assertStringNotContainsString(self::SECRET, $kept);
		self::assertStringContainsString('Refused ${PASSWORD}', $kept);
		self::assertStringNotContainsString('"' . gethostname() . '"', $kept);
	}

	public function testTheStringsOfAProviderStayOutOfFilesAndReports(): void
	{
		$this->project->write('benchmarks/LoginBench.php', <<<'PHP'
			<?php
			final class LoginBench
			{
				#[Tally\Attribute\DataProvider('logins')]
				public function benchIt(int $cost, string $password): void { usleep($cost); }
				public static function logins(): array { return ['a' => [1, 'hunter2-hunter2'], 'b' => [9, 'hunter2-hunter2']]; }
			}
			PHP);

		$result = $this->project->tally(['time', '--verify', '--scaling', '--save=run.json', '--report=json:report.json']);

		self::assertExitCode(0, $result);
		self::assertStringContainsString('LoginBench::benchIt (password as in @a) grows as cost^', $result->stdout);
		self::assertSame(['cost' => '9'], json_decode($this->project->read('run.json'), true)['cases'][1]['parameters']);
		foreach ([$result->stdout, $this->project->read('run.json'), $this->project->read('report.json')] as $text) {
			self::assertStringNotContainsString(self::SECRET, $text);
		}
	}

	public function testRowsAreWrittenBeforeTheNextCaseRuns(): void
	{
		$this->project->write('benchmarks/LogBench.php', <<<'PHP'
			<?php
			final class LogBench
			{
				public function benchFirst(): void {}
				public function benchSecond(): void { copy('log', 'seen'); }
			}
			PHP);
		$command = [PHP_BINARY, $this->project::checkout('bin/tally'), 'time', '--verify', '--terse'];

		self::assertExitCode(0, $this->project->run(['sh', '-c', '"$@" >log', 'sh', ...$command]));

		$line = '~^(Warning: .*\n)*LogBench::benchFirst: [\d.]+ \S+, \S+B, 1 sample.*\n$~D';
		self::assertMatchesRegularExpression($line, $this->project->read('seen'));
	}

	public function testDetailCountsOutliersByTheRange(): void
	{
		$result = $this->time(['--detail', '--outlier-range=99', '--filter=n=1000']);

		self::assertExitCode(0, $result);
		self::assertMatchesRegularExpression('~^    Taken +5 samples of 1 call, in 1 process$~m', $result->stdout);
		self::assertMatchesRegularExpression('~^    All +(mean .*)\n    Clean +\1\n    Outliers +0 ~m', $result->stdout);
		self::assertMatchesRegularExpression('~\S\n\nTiming done~', $result->stdout);
	}

	public function testMistakesAreRefusedBeforeAnythingIsTimed(): void
	{
		$this->project->write('notes.json', '{"mine": true}');
		$mistakes = [
			'notes.json is not a timed run' => ['--save=notes.json'],
			'--save needs a file' => ['--save=benchmarks'],
			'a.json, which --save' => ['--save=a.json', '--report=csv:./a.json'],
			'Unknown report format "xml"' => ['--report=xml:a.xml'],
			'do not go together' => ['--terse', '--detail'],
			'not "nan"' => ['--outlier-range=nan'],
		];
		foreach ($mistakes as $message => $arguments) {
			$result = $this->time($arguments);
			self::assertExitCode(2, $result);
			self::assertSame('', $result->stdout);
			self::assertStringContainsString($message, $result->stderr);
		}
		self::assertSame('{"mine": true}', $this->project->read('notes.json'));
	}

	private function assertFilesHave(string $id, float $median): void
	{
		$read = fn (string $format): string => $this->project->read("out/$format");
		self::assertStringContainsString("skipped\n    Not <today>\n", $read('text'));
		self::assertStringContainsString("    It printed:\n    | Using ", $read('text'));
		self::assertSame(
			['Timing failed: 1 not measured, 2 timed, 1 skipped', 'Not measured', 'Scaling', 'Times', 'Skipped'],
			self::texts(self::rendered($read('markdown')), '//h3[. != "Warnings"]'),
		);
		$junit = self::xml($read('junit'));
		self::assertSame(['benchThrows'], self::texts($junit, '//testcase[error]/@name'));
		self::assertSame(['skipped: Not <today>'], self::texts($junit, '//testcase[@classname = "NapBench"]/skipped'));
		self::assertSame('tally/not-measured', json_decode($read('gitlab'), true)[0]['check_name']);
		self::assertSame($median, json_decode($read('bencher'), true)[$id]['latency']['value']);
		$entry = json_decode($read('github-benchmark'), true)[0];
		self::assertSame(["$id (time)", 'ns', $median], [$entry['name'], $entry['unit'], $entry['value']]);
		$rows = self::rows($read('csv'));
		self::assertSame([17, 17, 17, 17, 17], array_map(count(...), $rows));
		self::assertEqualsWithDelta($median, (float) array_combine($rows[0], $rows[1])['median_ns'], 0.001);
	}

	/**
	 * @param list<string> $arguments
	 * @param array<string, string> $environment
	 */
	private function time(array $arguments, array $environment = []): Result
	{
		$this->project->write('tally.php', "<?php return Tally\Configuration::create()->withEnvironmentVariables(['PASSWORD']);");
		$this->project->write('benchmarks/NapBench.php', <<<'PHP'
			<?php

			use Tally\Attribute\Params;
			use Tally\Attribute\Skip;

			final class NapBench
			{
				#[Params(n: [100, 1000])]
				public function benchNap(int $n): void
				{
					usleep($n);
				}

				#[Skip('Not <today>')]
				public function benchSkipped(): void
				{
				}

				public function benchThrows(): void
				{
					echo 'Using ', getenv('PASSWORD');
					throw new RuntimeException('Refused ' . getenv('PASSWORD'));
				}
			}
			PHP);

		return $this->project->tally(
			['time', '--warmup=0', '--calls=1', '--samples=5', ...$arguments],
			['PASSWORD' => self::SECRET, ...$environment],
		);
	}
}
