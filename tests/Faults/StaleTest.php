<?php declare(strict_types = 1);

namespace Tally\Tests\Faults;

/**
 * Ways to pass without the right results, or without the right lock file.
 */
final class StaleTest extends FaultsTestCase
{
	public function testARunThatFailsEarlyLeavesNoEarlierResults(): void
	{
		$this->tally(0, 'run --output=out --filter=First');
		$earlier = $this->project->read('out/tally-results.json');
		$this->project->write('out/tally-results.other.json', $earlier);

		foreach (['--jobs=x', '--metrics=x', '--filter=Nothing', '--config=missing.php', 'missing', '--rebaseline'] as $mistake) {
			$this->project->write('out/tally-results.json', $earlier);
			$this->tally(2, "run --output=out $mistake");
			self::assertSame(['.', '..', 'tally-results.other.json'], scandir($this->project->path('out')), $mistake);
		}
	}

	public function testTheProjectIsFoundFromAboveAndFromBelow(): void
	{
		$this->tally(0, 'run --accept --filter=First');
		self::assertExitCode(0, $this->project->run(['sh', '-c', 'mkdir app && mv benchmarks stages.php tally.* app']));
		$typo = 'tally.lock has no environment "typo"';

		$report = $this->tally(1, 'run app/benchmarks --on=typo --filter=First --output=out')->stdout;
		self::assertStringContainsString($typo, $report);
		self::assertStringContainsString('accept --on=typo out app/benchmarks', $report);
		self::assertStringContainsString($typo, $this->tally(1, 'compare ../../out', 'cd app/benchmarks; exec "$@"')->stdout);
		self::assertStringContainsString('belongs to the project in app,', $this->tally(2, 'run --on=typo')->stderr);

		$this->tally(0, 'accept --on=typo out app/benchmarks');
		self::assertStringContainsString('"typo"', $this->project->read('app/tally.lock'));
		self::assertFileDoesNotExist($this->project->path('tally.lock'));
	}

	public function testNoConfigurationIsTakenFromBeyondTheProjectOrFromASharedDirectory(): void
	{
		$this->at('configuration', 'exit(3);');
		$this->project->write('inner/OwnBench.php', '<?php class OwnBench { function benchIt() {} }');
		$inside = 'cd inner; exec "$@"';
		$this->tally(2, 'list', $inside);

		foreach (['composer.json', '.git'] as $boundary) {
			$this->project->write("inner/$boundary", '{}');
			self::assertSame("OwnBench::benchIt\n", $this->tally(0, 'list', $inside)->stdout);
			unlink($this->project->path("inner/$boundary"));
		}
		chmod($this->project->path(), 01777);
		self::assertSame("OwnBench::benchIt\n", $this->tally(0, 'list', $inside)->stdout);
	}
}
