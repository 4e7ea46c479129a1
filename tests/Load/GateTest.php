<?php declare(strict_types = 1);

namespace Tally\Tests\Load;

use Tally\Tests\Support\Project;

/**
 * The limits, and where a result goes.
 */
final class GateTest extends LoadTestCase
{
	public function testEachRouteMustMeetTheLimits(): void
	{
		$server = new LoggingServer();
		// One connection finds only a lower bound, and a wait of 50 ms allows at most 20 requests a second.
		$slow = ["$server->origin/?ms=50", '--max-connections=1'];
		$met = static fn (array $route): array => array_column($route['limits'], 'met');

		$passed = $this->loadJson(0, [...$slow, '--min-rps=0.1', '--max-p99=20s']);
		$failed = $this->loadJson(1, [...$slow, '--min-rps=21', '--max-p99=49ms']);
		$unreached = $this->loadJson(1, ['127.0.0.1:1', '--min-rps=0.1', '--max-p99=20s']);
		$text = $this->load([...$slow, '--min-rps=21', '--max-p99=20s']);

		self::assertSame([[true, true]], array_map($met, $passed['routes']));
		self::assertSame([[false, false]], array_map($met, $failed['routes']));
		self::assertSame([[false, false]], array_map($met, $unreached['routes']));
		self::assertExitCode(1, $text);
		self::assertMatchesRegularExpression('~lower bound of \S+ is\s+below\s+the\s+limit~', $text->stdout);
	}

	public function testAPeakThatTheServerCannotKeepUpMeetsNoLimit(): void
	{
		$server = new MisbehavingServer();

		// The sweep finds up to 50 requests a second, and then the server takes 5.
		$result = $this->load(["$server->origin/slow/3", '--phase=100ms', '--max-connections=1', '--min-rps=8']);

		self::assertExitCode(1, $result);
		self::assertMatchesRegularExpression('~The\s+steady\s+rate\s+of\s+\S+\s+is\s+below~', $result->stdout);
	}

	public function testTheResultIsSavedDrawnAndCompared(): void
	{
		$server = new LoggingServer();
		$this->project->write('tally.php', '<?php exit(3);');

		$first = $this->load([$server->origin, '--save=out/before.json']);
		$second = $this->loadJson(0, [$server->origin, '--compare=out/before.json', '--output=site/load.html']);

		self::assertExitCode(0, $first);
		self::assertStringEndsWith("\nPage: tmp/tally-load.html\n", $first->stdout);
		$step = "\[1/1] $server->origin/:";
		self::assertMatchesRegularExpression(
			"~^$step warm-up\n$step one connection\n$step sweep\n$step steady at [\d.]+/s\n$~D",
			$first->stderr,
		);
		self::assertStringStartsWith('<!DOCTYPE html>', $this->project->read('tmp/tally-load.html'));
		self::assertStringStartsWith('<!DOCTYPE html>', $this->project->read('site/load.html'));
		self::assertSame(["$server->origin/"], array_column($second['comparison']['routes'], 'name'));
	}

	public function testATerminalGetsOneLineThatIsDrawnAgain(): void
	{
		$server = new LoggingServer();
		$command = [PHP_BINARY, Project::checkout('bin/tally'), 'load', $server->origin, '--method=PUT', ...self::BRIEFLY];
		$line = 'stty cols 50; ' . implode(' ', array_map(escapeshellarg(...), $command)) . ' >report';

		$result = $this->project->run(['script', '-qec', $line, '/dev/null'], ['TERM' => 'xterm']);

		self::assertExitCode(0, $result);
		self::assertMatchesRegularExpression('~^(\r\n\e\[K\[1/1] [#.]{10} [^\e\n]{1,32}\e\[A\e\[1G)+\e\[J$~D', $result->stdout);
		self::assertStringNotContainsString("\e", $this->project->read('report'));
		self::assertStringContainsString('1. PUT / ', $this->project->read('report'));
	}

	public function testTheUsualPageIsNoReasonToFail(): void
	{
		$server = new LoggingServer();
		$this->project->write('tmp', 'a file');

		$result = $this->load([$server->origin, '--max-connections=1']);

		self::assertExitCode(0, $result);
		self::assertStringContainsString('There is no page. Cannot create the directory tmp', $result->stderr);
		self::assertStringNotContainsString('Page:', $result->stdout);
	}
}
