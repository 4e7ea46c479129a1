<?php declare(strict_types = 1);

namespace Tally\Tests\Timing;

use PHPUnit\Framework\Attributes\Group;
use Tally\Tests\Support\Project;
use Tally\Tests\Support\TestCase;

/**
 * --serve, --pick and timeIt(), in which something other than the command line says what to time.
 */
final class DrivenTest extends TestCase
{
	private const SUITE = <<<'PHP'
		<?php
		use Tally\Attribute\{After, Group, Params, Skip};
		class SortBench {
			function log($word) { file_put_contents(__DIR__ . '/log', "$word ", FILE_APPEND); }
			#[After] function after() { $this->log('after'); }
			function benchPlain() { echo 'noise'; $this->log('plain'); usleep(1000); }
			#[Group('sorts'), Params(n: [1, 10, 100])] function benchSort(int $n) { $this->log($n); }
			function benchThrows() { throw new Exception('no'); }
			#[Skip('later')] function benchSkipped() {}
		}
		PHP;

	public function testServing(): void
	{
		$this->project->write('SortBench.php', self::SUITE)->write('requests', implode("\r\n", [
			'{"command": "list"}',
			'{"command": "sample", "case": 0}',
			'{"command": "prepare", "case": 0}',
			'{"command": "prepare", "case": 2}',
			'',
			'{"command": "sample", "case": 0, "calls": 3}',
			'{"command": "sample", "case": 2}',
			'{"command": "finish", "case": 2}',
			'{"command": "prepare", "case": 4}',
			'{"command": "prepare", "case": 5}',
			'{"command": "prepare", "case": 6}',
			'(list)',
			'{"command": "quit"}',
			'{"command": "list"}',
		]));

		$tally = [PHP_BINARY, Project::checkout('bin/tally'), 'time', '--serve', '--warmup=1', '--calls=2'];
		$result = $this->project->run(['sh', '-c', '"$@" <requests', 'sh', ...$tally]);

		self::assertExitCode(0, $result);
		$replies = array_map(static fn (string $line): array => json_decode($line, true), explode("\n", trim($result->stdout)));
		self::assertCount(11, $replies);
		self::assertSame(
			['case' => 2, 'id' => 'SortBench::benchSort@n=10', 'parameters' => ['n' => '10'], 'groups' => ['sorts']],
			array_slice($replies[0]['cases'][2], 0, 4),
		);
		self::assertSame('later', $replies[0]['cases'][5]['skip']);
		self::assertSame(['prepared' => 0, 'calls' => 2, 'steady' => true], $replies[2]);
		self::assertGreaterThan(3e6, $replies[4]['ns']);
		self::assertSame([3, 2], array_column([$replies[4], $replies[5]], 'calls'));
		self::assertSame(['finished' => 2], $replies[6]);
		foreach ([1 => 'not prepared', 7 => 'Exception: no', 'skipped', 'one of the numbers', 'JSON object'] as $at => $error) {
			self::assertStringContainsString($error, $replies[$at]['error']);
		}
		self::assertSame('plain 10 plain plain plain 10 10 after after after ', $this->project->read('log'));
	}

	public function testTheMenu(): void
	{
		$this->project->write('SortBench.php', self::SUITE);
		$command = [PHP_BINARY, Project::checkout('bin/tally'), 'time', '--pick', '--verify'];

		$process = proc_open($command, [['pty'], ['pipe', 'w'], ['redirect', 1]], $pipes, $this->project->path());
		fwrite($pipes[0], "9\nnothing\n3 n=7\nbenchsort n=100,1 0-0\n\nq\n");
		$screen = stream_get_contents($pipes[1]);

		self::assertSame(0, proc_close($process), $screen);
		self::assertStringContainsString("(skipped)\nsorts\n   3  SortBench::benchSort  n=1,10,100\n", $screen);
		self::assertStringContainsString('from 0 to 3, so 9 chooses nothing.', $screen);
		self::assertStringContainsString('No benchmark has "nothing" in its name.', $screen);
		self::assertStringContainsString('No case of that choice has n=7.', $screen);
		self::assertSame(str_repeat('1 after 100 after plain after ', 2), $this->project->read('log'));

		$piped = $this->project->tally(['time', '--pick']);
		self::assertExitCode(2, $piped);
		self::assertStringContainsString('--pick needs a terminal', $piped->stderr);
	}

	#[Group('slow')]
	public function testATerminalIsToldHowFarASlowCaseIs(): void
	{
		$command = [PHP_BINARY, Project::checkout('bin/tally'), 'time', '--warmup=0', '--calls=1', '--samples=2'];
		$code = 'static $calls = 0; $calls++ || sleep(1);';
		$streams = [['null'], ['pty'], ['pty']];
		$environment = ['TERM' => 'xterm'] + getenv();

		$process = proc_open([...$command, '-e', $code], $streams, $pipes, $this->project->path(), $environment);
		// Linux ends a terminal's output with an error.
		$screen = @stream_get_contents($pipes[1]);

		self::assertSame(0, proc_close($process), $screen);
		self::assertMatchesRegularExpression('~Timing 1 / 1, sample 2 of 2, about \d+ s left  ~', $screen);
	}

	#[Group('slow')]
	public function testTimeIt(): void
	{
		$this->project->write('script.php', <<<'PHP'
			<?php
			require $argv[1];
			$calls = 0;
			$count = function () use (&$calls) { $calls++; };
			Tally\timeIt($count, times: 250, warmup: 3);
			echo "$calls calls\n";
			$median = Tally\timeIt(fn () => array_map(fn ($n) => usleep($n), [
				1000, // microseconds
			]));
			echo $median > 1e6 ? "a millisecond\n" : "$median\n";
			Tally\timeIt(function () use (&$calls) { $calls = $calls ? usleep(1100000) : exit(1); }, label: 'long');
			try {
				Tally\timeIt(fn () => throw new Exception('mine'));
			} catch (Exception $thrown) {
				echo $thrown->getMessage();
			}
			PHP);

		$result = $this->project->run([PHP_BINARY, 'script.php', Project::checkout('php-lib/functions.php')]);

		self::assertExitCode(0, $result);
		self::assertSame('', $result->stderr);
		self::assertStringMatchesFormat(
			"\$calls++;: %s), 0B, 100 samples%S\n253 calls\narray_map(fn (\$n) => usleep(\$n), [ 1000, ]): %f ms ± %s\n"
				. "a millisecond\nlong: %f s%s\nmine",
			$result->stdout,
		);
	}
}
