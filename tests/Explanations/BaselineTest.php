<?php declare(strict_types = 1);

namespace Tally\Tests\Explanations;

final class BaselineTest extends ExplanationsTestCase
{
	private const GROWTH = ['growth', 'slug', 'transliterate', 'md5'];

	public function testEachKindOfBaseline(): void
	{
		$this->tally(0, ['run', '--accept', '--profile', '--output=old']);
		$this->tally(0, ['profile', 'benchRender', '--output=profiles']);
		$this->loseCache();

		$this->tally(1, ['run', '--output=new']);
		foreach (['old', 'old/tally-results.json', 'profiles', 'profiles/FeedBench.benchRender.1.json'] as $baseline) {
			self::assertSame(self::GROWTH, $this->explained(['compare', 'new', "--baseline=$baseline"]), $baseline);
		}
		self::assertSame(['no-growth', 'ballast'], array_slice($this->explained(['compare', 'new', '--baseline=new']), 0, 2));

		$old = $this->project->read('old/tally-results.json');
		$this->project->write('moved.json', preg_replace('~"libc":"[^"]+"~', '"libc":"other"', $old));
		$result = $this->tally(1, ['compare', 'new', '--baseline=moved.json']);
		self::assertStringContainsString('The baseline is from another environment', $result->stderr);
		$this->project->write('damaged.json', str_replace('"stacks":[[null', '"stacks":[[7', $old));
		self::assertSame('heaviest', $this->explained(['compare', 'new', '--baseline=damaged.json'])[0]);

		// The run replaces its own baseline.
		self::assertSame(self::GROWTH, $this->explained(['run', '--baseline=old', '--output=old', '--metrics=instructions']));
		self::assertSame(self::GROWTH, $this->explained(['compare', 'old']));
	}

	public function testPlainResultsLeadToTheirCommit(): void
	{
		$git = fn (string ...$args) => self::assertExitCode(
			0,
			$this->project->run(['git', '-c', 'user.name=Test', '-c', 'user.email=test@example.com', ...$args]),
		);
		$this->tally(0, ['run', '--accept', '--output=uncommitted']);
		$git('init', '-q');
		$git('add', 'benchmarks', 'src', 'tally.php');
		$git('commit', '-qm', 'Fast');
		$this->tally(0, ['run', '--output=old']);
		$this->loseCache();

		self::assertSame(self::GROWTH, $this->explained(['run', '--baseline=old']));
		$git('commit', '-qam', 'Slow');
		self::assertSame(self::GROWTH, $this->explained(['run', '--baseline=old', '--profile', '--output=new']));

		$git('checkout', '-q', '--orphan', 'unrelated');
		$git('commit', '-qm', 'Anew');
		$reasons = ['old' => 'is not in the history of HEAD', 'uncommitted' => 'is not of a clean commit'];
		foreach ($reasons as $baseline => $reason) {
			$result = $this->tally(1, ['run', "--baseline=$baseline"]);
			self::assertStringContainsString($reason, $result->stderr);
			self::assertStringContainsString('The heaviest functions', $result->stdout);
		}
	}

	public function testProfilesNeverTakeResultsPastTheirLimit(): void
	{
		$this->writeSource(str_repeat("(fn () => 1)();\n", 40));

		// Each of so many shards has room for 400 values.
		$result = $this->tally(0, ['run', '--profile', '--output=out', '--filter=benchRender', '--shard=1/10000']);

		self::assertStringContainsString('no room for 1 of the profiles', $result->stderr);
		$kept = json_decode($this->project->read('out/tally-results_1-of-10000.json'), true)['cases'];
		self::assertArrayHasKey('instructions', $kept['FeedBench::benchRender']);
		self::assertArrayNotHasKey('profile', $kept['FeedBench::benchRender']);
	}

	public function testMistakesAreFoundBeforeCounting(): void
	{
		$this->project->write('notes.json', '{"a": 1}')->write('cut/tally-results.json', '{"format":"tally-results",');
		$mistakes = [
			'Cannot read the results nowhere' => ['--baseline=nowhere'],
			'There are no results in src' => ['--baseline=src'],
			'notes.json is not a profile' => ['--baseline=notes.json'],
			'Cannot use the baseline: cut/tally-results.json is cut short' => ['--baseline=cut'],
			'--profile goes with --output' => ['--profile'],
			"--profile needs Tally's own engine" => ['--profile', '--output=out', '--engine=callgrind'],
		];
		foreach ($mistakes as $message => $options) {
			$result = $this->tally(2, ['run', ...$options]);
			self::assertStringContainsString($message, $result->stderr);
			self::assertSame('', $result->stdout);
		}
	}
}
