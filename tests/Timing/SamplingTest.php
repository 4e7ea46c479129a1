<?php declare(strict_types = 1);

namespace Tally\Tests\Timing;

use PHPUnit\Framework\Attributes\Group;
use PHPUnit\Framework\Attributes\TestWith;
use Tally\Tests\Running\RunningTestCase;

/**
 * A sleep never ends early, so these put only lower bounds on times, or upper ones that are a hundred times too high.
 */
final class SamplingTest extends RunningTestCase
{
	private const LOGGED = <<<'PHP'
		<?php
		use Tally\Attribute\{After, Before, BeforeCall, BeforeSample, Warmup};
		class LogBench {
			function log($word) { file_put_contents(__DIR__ . '/log', "$word ", FILE_APPEND); }
			#[Before] function before() { $this->log('before'); }
			#[BeforeSample] function sample() { $this->log('sample'); }
			#[BeforeCall] function call() { $this->log('call'); }
			#[After] function after() { $this->log('after'); }
			#[Warmup(2)] function benchIt() { $this->log('X'); }
		}
		PHP;

	#[TestWith([
		'time --warmup=1 --calls=2 --samples=2',
		'before sample call X sample call X call X sample call X call X after ',
	])]
	#[TestWith(['time --verify --samples=9 --pause=1min', 'before sample call X after '])]
	#[TestWith(['run --metrics=instructions', 'before sample call X call X sample call X after ', 2])]
	public function testOrderOfCalls(string $line, string $log, int $processes = 1): void
	{
		$this->project->write('LogBench.php', self::LOGGED);

		self::assertExitCode(0, $this->project->tally(explode(' ', $line)));
		self::assertSame(str_repeat($log, $processes), $this->project->read('log'));
	}

	public function testWhatIsOnTheClock(): void
	{
		$this->project->write('ClockBench.php', <<<'PHP'
			<?php
			class ClockBench {
				public array $kept = [];
				function __construct(private Tally\Meter $meter) {}
				function benchSleep() { usleep(1000); }
				function benchPaused() { $this->meter->exclude(fn () => usleep(20000)); }
				function benchEmpty() {}
				function benchKeeps() { $this->kept[0] ??= []; $this->kept[1] = [$this->kept[1] ?? 0, str_repeat('x', 4000)]; }
				function benchCycles() { for ($i = 0; $i < 30000; $i++) { $a = new stdClass(); $a->a = $a; } }
				#[Tally\Attribute\DataProvider('lists')]
				function benchByReference(array &$list) { array_pop($list) ?? throw new Exception('used up'); }
				static function lists() { return ['one' => [[1]]]; }
			}
			PHP);
		$this->project->write('HookBench.php', <<<'PHP'
			<?php
			class HookBench {
				#[Tally\Attribute\BeforeCall] function wait() { usleep(10000); gc_collect_cycles(); }
				function benchIt() {}
			}
			PHP);

		$cases = $this->timed(['--warmup=1', '--calls=2', '--samples=3']);

		self::assertGreaterThan(1e6, $cases['ClockBench::benchSleep']['measured']['medianNs']);
		self::assertLessThan(5e6, $cases['ClockBench::benchPaused']['measured']['minNs']);
		self::assertLessThan(5e6, $cases['HookBench::benchIt']['measured']['minNs']);
		self::assertSame(0, $cases['HookBench::benchIt']['collections']);
		self::assertGreaterThanOrEqual(0, $cases['ClockBench::benchEmpty']['measured']['minNs']);
		self::assertEquals(0, $cases['ClockBench::benchEmpty']['measured']['memory']);
		self::assertEqualsWithDelta(4200, $cases['ClockBench::benchKeeps']['measured']['memory'], 200);
		self::assertGreaterThanOrEqual(3, $cases['ClockBench::benchCycles']['collections']);
		self::assertSame('new', $cases['ClockBench::benchByReference@one']['status']);
	}

	#[Group('slow')]
	public function testOneBadCallSpoilsTheCase(): void
	{
		self::configure($this->project, '->withTimeLimits(1, 1)');
		$this->project->write('BadBench.php', <<<'PHP'
			<?php
			class BadBench {
				private int $calls = 0;
				private bool $failsLate = false;
				function __construct(private Tally\Meter $meter) {}
				#[Tally\Attribute\After] function after() { $this->failsLate && throw new Exception('in the end'); }
				function benchThrows() { ++$this->calls === 15 && throw new Exception('now'); }
				function benchHangs() { ++$this->calls === 15 && sleep(100); }
				function benchExits() { ++$this->calls === 15 && exit(0); }
				function benchPauses() { $this->meter->pause(); }
				function benchAfter() { $this->failsLate = true; }
				function benchWrites() { fwrite(fopen('php://fd/3', 'w'), "{\"version\":1,\"type\":\"sampled\"}\n"); }
				function benchSlowInAll() { usleep(60000); }
				function benchForks() { file_put_contents('forks', 'x', FILE_APPEND); pcntl_fork() && pcntl_wait($status); }
			}
			PHP);

		$cases = $this->timed(['--warmup=0', '--calls=2', '--samples=10'], 1);

		$causes = [
			'Throws' => 'Threw Exception: now', 'Hangs' => 'time limit of 1 s', 'Exits' => 'not call exit()',
			'Pauses' => 'paused already', 'After' => 'in the end', 'Writes' => 'descriptor 3',
		];
		foreach ($causes as $name => $cause) {
			self::assertSame('not-measured', $cases["BadBench::bench$name"]['status']);
			self::assertNull($cases["BadBench::bench$name"]['measured']);
			self::assertStringContainsString($cause, $cases["BadBench::bench$name"]['cause']);
		}
		self::assertSame('new', $cases['BadBench::benchSlowInAll']['status']);
		self::assertSame(20, strlen($this->project->read('forks')));
	}

	public function testCalibrationAndTheNumberOfSamples(): void
	{
		$this->project->write('PaceBench.php', '<?php class PaceBench { function benchQuick() { md5("a"); } }');

		$case = $this->timed(['--max-time=20ms', '--min-samples=40'])['PaceBench::benchQuick'];

		self::assertGreaterThan(1, $case['calls']);
		self::assertSame(40, $case['measured']['samples']);
	}

	#[TestWith(['--quick --long', '--quick does not go with --long.'])]
	#[TestWith(['--samples=3 --max-time=1', '--samples fixes the number of samples, so it does not go with --max-time.'])]
	#[TestWith(['--calls=0', '--calls takes a whole number from 1 to 1000000000, not "0".'])]
	#[TestWith(['--max-time=1,5', '--max-time takes a time of up to a day, like 2, 1.5s or 200ms, not "1,5".'])]
	#[TestWith(['--pause=inf', '--pause takes a time of up to a day, like 2, 1.5s or 200ms, not "inf".'])]
	public function testMistakes(string $line, string $message): void
	{
		$result = $this->project->tally(['time', ...explode(' ', $line)]);

		self::assertExitCode(2, $result);
		self::assertSame("$message\n", $result->stderr);
	}

	private function timed(array $options, int $exitCode = 0): array
	{
		$result = $this->project->tally(['time', '--format=json', ...$options]);
		self::assertExitCode($exitCode, $result);

		return array_column($result->json()['cases'], null, 'id');
	}
}
