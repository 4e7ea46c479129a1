<?php declare(strict_types = 1);

namespace Tally\Tests\Load;

use Tally\Tests\Support\Project;

/**
 * The way from the command to each form. tests/c/orchestrator/load_report_test.c has what the forms say.
 */
final class ReportsTest extends LoadTestCase
{
	public function testEachFormCanBeComparedWith(): void
	{
		$first = $this->load(['--filter=io', '--io-delay=10ms', '--format=json', '--save=saved.json']);
		self::assertExitCode(0, $first);
		$saved = json_decode($this->project->read('saved.json'), true);
		self::assertSame($saved['routes'][0]['levels'], $first->json()['routes'][0]['levels']);
		$this->project->write('printed.json', $first->stdout);

		$second = $this->load(['--filter=io', '--io-delay=20ms', '--compare=printed.json', '--save=saved.json']);
		self::assertExitCode(0, $second);
		self::assertStringContainsString(
			"Compared with printed.json\n  The runs differ in:\n    I/O delay: 20 ms, was 10 ms\n\n",
			$second->stdout,
		);
		self::assertStringContainsString('Not a standard run: the route io waits 20 ms, not 100 ms.', $second->stdout);
		self::assertStringContainsString('SAPI cli-server', $second->stdout);
		self::assertStringContainsString('I/O delay: 20 ms, was 10 ms', $this->project->read('tmp/tally-load.html'));
		self::assertSame(20_000_000, json_decode($this->project->read('saved.json'), true)['ioDelayNs']);

		$format1 = Project::checkout('tests/fixtures/load/format-1.json');
		$comparison = $this->loadJson(0, ['--filter=io', '--io-delay=10ms', "--compare=$format1"])['comparison'];
		self::assertSame(['static', 'json', 'db-read'], $comparison['gone']);
		self::assertSame(100_848_396, $comparison['routes'][0]['serviceTimeNs']['before']);
	}

	public function testOtherFilesAreRefusedBeforeAnyLoad(): void
	{
		$server = new LoggingServer();
		$whole = file_get_contents(Project::checkout('tests/fixtures/load/format-1.json'));
		$this->project->write('cut.json', substr($whole, 0, 40))->write('times.json', '{"format": "tally-times", "version": 1}');
		$refusals = [
			'--compare=cut.json' => 'cut.json is cut short, damaged or not JSON in UTF-8, at line 3.',
			'--compare=times.json' => 'times.json is a timed run of "tally time", and not a load test of "tally load --save".',
			'--save=times.json' => 'times.json is not a load test, so Tally does not replace it.',
		];
		foreach ($refusals as $option => $refusal) {
			$result = $this->load([$server->origin, $option]);
			self::assertExitCode(2, $result);
			self::assertStringContainsString($refusal, $result->stderr);
		}
		self::assertSame([], $server->requests());
	}
}
