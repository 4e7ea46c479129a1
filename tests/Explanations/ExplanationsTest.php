<?php declare(strict_types = 1);

namespace Tally\Tests\Explanations;

final class ExplanationsTest extends ExplanationsTestCase
{
	public function testEveryReportHasTheExplanation(): void
	{
		$this->tally(0, ['run', '--accept', '--profile', '--output=old']);
		$this->loseCache();

		$reports = ['--report=junit:junit.xml', '--report=gitlab:gitlab.json', '--report=json:report.json'];
		$result = $this->project->tally(
			['run', '--baseline=old', '--output=new', ...$reports],
			['GITHUB_ACTIONS' => 'true', 'GITHUB_STEP_SUMMARY' => $this->project->path('summary.md')],
		);

		self::assertExitCode(1, $result);
		$section = <<<'TEXT'
			Where the work goes

			  FeedBench::benchRender
			    The functions that grew most, in instructions:
			    1. slug  src/feed.php:2
			       %s self, +%fK inclusive, 100 calls
			    2. transliterate  src/feed.php:3
			       +%fK self, +%fK inclusive, 100 calls (was 4)
			    3. md5
			       +%fK self, +%fK inclusive, 100 calls (was 4)

			Reproduce locally
			TEXT;
		self::assertStringMatchesFormat("%A$section%A", $result->stdout);
		self::assertStringMatchesFormat("%A$section%A", $this->tally(1, ['compare', 'new'])->stdout);
		self::assertMatchesRegularExpression('~^::error .*%0AThe functions that grew most.*:%0A1\. slug ~m', $result->stdout);
		foreach (['summary.md', 'junit.xml', 'gitlab.json'] as $report) {
			self::assertStringContainsString('2. transliterate  src/feed.php:3', $this->project->read($report));
		}
		[$slower, $steady] = json_decode($this->project->read('report.json'), true)['cases'];
		self::assertSame(
			['name' => 'transliterate', 'file' => 'src/feed.php', 'line' => 3, 'calls' => 100, 'earlierCalls' => 4],
			array_diff_key($slower['explanation']['functions'][1], ['kind' => 0, 'self' => 0, 'inclusive' => 0]),
		);
		self::assertArrayNotHasKey('explanation', $steady);

		$kept = $this->project->read('new/tally-results.json');
		$this->project->write('new/tally-results.json', str_replace('"name":"slug"', '"name":"```\n::error::\u001b[2J"', $kept));
		self::assertStringContainsString('1. ```\x0A', $text = $this->tally(1, ['compare', 'new', '--format=markdown'])->stdout);
		self::assertStringContainsString("````text\nThe functions", $text);
		self::assertDoesNotMatchRegularExpression('~^::error|\e~m', $text);
		$this->project->write('new/tally-results.json', str_replace('"earlierCalls":4', '"earlierCalls":-4', $kept));
		self::assertSame('heaviest', $this->explained(['compare', 'new'])[0]);

		$this->tally(0, ['accept', 'new']);
		self::assertStringNotContainsString('Where the work goes', $this->tally(0, ['compare', 'new'])->stdout);
	}

	public function testOnlySlowerCasesAreCountedAgain(): void
	{
		$log = "file_put_contents(__DIR__ . '/loads', '.', FILE_APPEND);";
		$loads = function (int $exitCode, string ...$options): int {
			$this->project->write('src/loads', '');
			$this->tally($exitCode, ['run', ...$options]);

			return strlen($this->project->read('src/loads'));
		};
		$this->writeSource('', $log);
		$this->tally(0, ['run', '--accept']);
		$usual = $loads(0);
		$this->writeSource('return transliterate($n);', $log);

		// One case is checked and counted once more.
		self::assertSame($usual + 2, $loads(1, '--report=text:report.txt'));
		self::assertStringMatchesFormat(
			"%AThe heaviest functions, in instructions; they need not be what grew:\n    1. ballast  src/feed.php:4\n"
			. '%ATo see what grew, run with --against=%A',
			$this->project->read('report.txt'),
		);
		self::assertSame($usual, $loads(0, '--accept'));
	}

	public function testEachWayToFail(): void
	{
		$this->project->write('benchmarks/FeedBench.php', <<<'PHP'
			<?php

			use Tally\Attribute\{DataProvider, Expected, Linear};

			final class FeedBench
			{
				#[Expected(cycles: '1K')]
				public function benchCycles() { ballast(); }

				#[Expected(memory: '1KiB')]
				public function benchMemory() { return str_repeat('a', 100000); }

				#[Expected(instructions: '1K')]
				public function benchUnsteady() { self::isCalledAgain('unsteady') || ballast(); }

				#[Expected(instructions: '1K')]
				public function benchBreaks() { self::isCalledAgain('breaks') ? exit(3) : ballast(); }

				public static function sizes() { return ['small' => [20], 'large' => [200]]; }

				#[DataProvider('sizes'), Linear('n')]
				public function benchGrowth(int $n) { for ($i = 0; $i < $n * $n; $i++); }

				private static function isCalledAgain(string $name): bool
				{
					file_put_contents(__DIR__ . "/$name", '.', FILE_APPEND);

					return filesize(__DIR__ . "/$name") > 2;
				}
			}
			PHP);

		$result = $this->tally(1, ['run']);

		self::assertStringContainsString('Benchmarks failed: 5 slower, 1 unchanged', $result->stdout);
		$explanations = [
			'benchCycles' => "The heaviest functions, in cycles; they need not be what grew:\n    1. ballast",
			'benchMemory' => "Only its memory is above what is allowed, and profiles do not show memory.\n    The heaviest",
			'benchUnsteady' => 'It did other work when it was counted again for a profile.',
			'benchBreaks' => 'It could not be profiled.',
			'benchGrowth@large' => "The heaviest functions, in instructions; they need not be what grew:\n    1. FeedBench",
		];
		foreach ($explanations as $case => $explanation) {
			self::assertStringContainsString("  FeedBench::$case\n    $explanation", $result->stdout);
		}
	}

	public function testOnlyTheWorstAreExplained(): void
	{
		$methods = array_map(static fn (int $n): string => <<<PHP
			#[Tally\Attribute\Expected(instructions: '100')]
			public function bench$n() { for (\$i = 0; \$i < {$n}00; \$i++); }
			PHP, range(1, 23));
		$this->project->write('benchmarks/FeedBench.php', '<?php final class FeedBench {' . implode("\n", $methods) . '}');

		$result = $this->tally(1, ['run', '--metrics=instructions']);

		preg_match_all('~^  FeedBench::bench(\d+)\n    The heaviest~m', $result->stdout, $explained);
		self::assertEquals(range(23, 4), $explained[1]);
		self::assertStringContainsString('That is 20 of the 23 slower cases', $result->stdout);
	}
}
