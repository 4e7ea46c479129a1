<?php declare(strict_types = 1);

namespace Tally\Tests\Faults;

use PHPUnit\Framework\Attributes\DataProvider;
use PHPUnit\Framework\Attributes\Group;
use Tally\Tests\Support\Run;

final class SignalsTest extends FaultsTestCase
{
	private const STAGES = ['configuration', 'discovery', 'server start', 'checking', 'counting', 'policy', 'reporting'];

	/**
	 * @return iterable<string, array{string}>
	 */
	public static function stages(): iterable
	{
		foreach (self::STAGES as $stage) {
			yield $stage => [$stage];
		}
	}

	#[DataProvider('stages')]
	public function testSigint(string $stage): void
	{
		$this->interrupt($stage, SIGINT);
	}

	#[DataProvider('stages')]
	#[Group('slow')]
	public function testSigterm(string $stage): void
	{
		$this->interrupt($stage, SIGTERM);
	}

	#[DataProvider('stages')]
	public function testSigkill(string $stage): void
	{
		// Only a server outlives the command, to find those that have left their group.
		$run = $this->startUpTo($stage, inOwnSession: in_array($stage, ['checking', 'counting'], true));
		$sources = $this->sources();

		$run->signal(SIGKILL);

		self::finish(128 + SIGKILL, $run);
		$this->awaitEndOfProcesses();
		self::assertNotSame([], glob($this->temporary->path('tally-*-*')));
		self::assertSame($sources, $this->sources());
		$this->assertNoResultsPass($stage);
	}

	public function testAReaderThatHasStalledDoesNotHoldUpAnInterrupt(): void
	{
		$this->addManyCases();
		posix_mkfifo($this->project->path('pipe'), 0600);
		$reader = fopen($this->project->path('pipe'), 'r+e');
		stream_set_blocking($reader, false);
		$run = $this->start('list', 'exec "$@" >pipe');
		$run->waitUntil(static fn (): bool => fread($reader, 1) !== '');

		$run->signal(SIGTERM);

		self::assertSame("Interrupted.\n", self::finish(128 + SIGTERM, $run)->stderr);
	}

	public function testAnInheritedSignalMaskHidesNoChildsEnd(): void
	{
		$this->at('configuration', 'exit(3);');
		pcntl_sigprocmask(SIG_BLOCK, [SIGCHLD], $mask);
		$run = $this->project->start(['list'], ['TMPDIR' => $this->temporary->path()]);
		pcntl_sigprocmask(SIG_SETMASK, $mask);

		self::assertStringContainsString('exited with code 3', self::finish(2, $run)->stderr);
	}

	private function interrupt(string $stage, int $signal): void
	{
		$run = $this->startUpTo($stage, inOwnSession: true);
		$sources = $this->sources();

		$run->signal($signal);

		self::assertSame("Interrupted.\n", self::finish(128 + $signal, $run)->stderr);
		$this->assertPostConditions();
		self::assertSame($sources, $this->sources());
		$this->assertNoResultsPass($stage);
	}

	/**
	 * Results are complete before the reports are written.
	 */
	private function assertNoResultsPass(string $stage): void
	{
		$this->letGo();
		array_map(unlink(...), glob($this->project->path('at-*')));
		$result = $this->start('compare out')->wait();
		$expected = match ($stage) {
			'configuration', 'discovery' => [2, 'There are no results'],
			'reporting' => [0, 'FirstBench'],
			default => [1, 'its run did not finish'],
		};
		self::assertExitCode($expected[0], $result);
		self::assertStringContainsString($expected[1], $result->stdout . $result->stderr);
	}

	private function startUpTo(string $stage, bool $inOwnSession): Run
	{
		$this->project->write('out/tally-results.json', '{"format":"tally-results", "of": "an earlier run"}');
		$code = 'pcntl_signal(SIGINT, SIG_IGN); leaveDescendant(' . var_export($inOwnSession, true) . '); hold();';
		$this->at(in_array($stage, ['checking', 'counting'], true) ? "$stage-first" : $stage, $code);
		$line = 'run --output=out --jobs=1';
		$env = [];
		if ($stage === 'discovery') {
			$late = '<?php reach("discovery"); class LateBench { function benchIt() {} }';
			$this->project->write('benchmarks/LateBench.php', $late);
		} elseif ($stage === 'policy') {
			$this->addPolicy();
		} elseif ($stage === 'server start') {
			$line .= ' --engine=callgrind';
			$env = $this->holdFirstValgrind();
		} elseif ($stage === 'reporting') {
			posix_mkfifo($this->project->path('unread'), 0600);
			$line .= ' --report=csv:reached --report=json:unread';
		}
		$run = $this->start($line, env: $env);
		$run->waitUntil(fn (): bool => is_file($this->project->path('reached')));
		if ($stage === 'server start') {
			$results = $this->project->path('out/tally-results.json');
			$run->waitUntil(static fn (): bool => str_contains((string) @file_get_contents($results), '"cases"'));
		}

		return $run;
	}

	private function addPolicy(): void
	{
		$this->project->write('benchmarks/PolicyBench.php', <<<'PHP'
			<?php
			#[Attribute]
			final class Held implements Tally\TolerancePolicy
			{
				public function allowedDifference(Tally\Metric $metric, float $expected): float
				{
					reach('policy');

					return 0;
				}

				public function describe(): string
				{
					return 'held';
				}
			}
			final class PolicyBench
			{
				#[Held, Tally\Attribute\Expected(instructions: '1')]
				public function benchIt(): string
				{
					return md5(__FILE__);
				}
			}
			PHP);
	}
}
