<?php declare(strict_types = 1);

namespace Tally\Tests\Faults;

/**
 * Standard output and the job summary cannot be written.
 */
final class StreamsTest extends FaultsTestCase
{
	private const BROKEN = [
		'exec "$@" >&-' => 'Bad file descriptor',
		'exec "$@" <&- >&-' => 'Bad file descriptor',
		'exec "$@" >/dev/full' => 'No space left on device',
		'exec 8<>pipe 9>pipe 8<&-; exec "$@" >&9' => 'Broken pipe',
	];

	public function testABrokenStdoutNeverPassesAndDamagesNothing(): void
	{
		posix_mkfifo($this->project->path('pipe'), 0600);
		$this->at('checking-second', 'throw new Exception("Broken.");');
		$this->tally(1, 'run --output=out');
		$sources = $this->sources();

		foreach (self::BROKEN as $shell => $cause) {
			foreach (['run', 'list', 'compare out', 'accept out --dry-run'] as $line) {
				self::assertSame("Cannot write the output: $cause.\n", $this->tally(2, $line, $shell)->stderr, "$line: $shell");
				$this->assertPostConditions();
			}
		}
		self::assertSame($sources, $this->sources());
	}

	public function testWithAllStreamsClosedTheFilesAreStillWhole(): void
	{
		$this->at('checking-second', 'echo "Printed."; throw new Exception("Broken.");');

		$this->tally(2, 'run --format=json --output=out --report=json:report.json', 'exec "$@" <&- >&- 2>&-');

		$compared = $this->tally(1, 'compare out --format=json', 'exec "$@" <&- 2>&-');
		self::assertSame(['new', 'not-measured', 'new'], self::column($compared, 'status'));
		self::assertSame($compared->json()['cases'], json_decode($this->project->read('report.json'), true)['cases']);
	}

	public function testAStdoutThatDoesNotBlockGetsEverything(): void
	{
		$this->addManyCases();
		$unblock = '"$1" -r "stream_set_blocking(STDOUT, false);"';

		// The shell reads byte by byte, so the pipe is soon full.
		$result = $this->tally(0, 'list', "set -o pipefail; { $unblock; \"\$@\"; } | { read -r; wc -l; }");

		self::assertSame("8002\n", $result->stdout);
	}

	public function testAJobSummaryThatCannotGrowStaysAsItWas(): void
	{
		$this->tally(0, 'run --output=out');
		$this->project->write('summary.md', $earlier = str_repeat('x', 200 * 1024 - 10));
		$env = ['GITHUB_ACTIONS' => 'true', 'GITHUB_STEP_SUMMARY' => 'summary.md'];

		$result = $this->tally(2, 'compare out', 'ulimit -f 200; exec "$@"', $env);

		self::assertSame("Cannot write summary.md: File too large.\n", $result->stderr);
		self::assertStringContainsString('FirstBench::benchIt', $result->stdout);
		self::assertSame($earlier, $this->project->read('summary.md'));
	}
}
