<?php declare(strict_types = 1);

namespace Tally\Tests\Running;

use Tally\Tests\Support\Project;

final class IsolationTest extends RunningTestCase
{
	public function testNothingThatOneCaseChangesReachesAnother(): void
	{
		$environment = $this->loadExtensions('apcu');

		$cases = self::cases(self::fill($this->project, 'isolation')->tally(['run', '--format=json', '--jobs=1'], $environment));

		self::assertSame(
			str_repeat("before: \nafter: static ini variable directory offset lock opcache apcu\n", 3 * 2),
			$this->project->read('log'),
		);
		[$first, $second, $third] = array_column(array_column($cases, 'measured'), 'instructions');
		self::assertSame([$first, $first], [$second, $third]);
	}

	public function testNumbersDoNotDependOnJobsOrOtherCases(): void
	{
		self::fill($this->project, 'report');

		$all = self::cases($this->project->tally(['run', '--format=json', '--jobs=3', '.']));
		$one = self::cases($this->project->tally(['run', '--format=json', '--jobs=1', '--filter=size-300', '.']));

		self::assertSame(array_slice($all, 2), $one);
	}

	public function testAPhpWithThreadsGetsAFreshProcessForEachCase(): void
	{
		self::fill($this->project, 'threads');
		$phpConfig = trim($this->project->run([PHP_BINARY, Project::checkout('build/describe.php'), 'php-config'])->stdout);
		$compile = 'cc -D_GNU_SOURCE -shared -fPIC -pthread -Wl,-z,nodelete $("$0" --includes) -o threaded.so threaded.c';
		self::assertExitCode(0, $this->project->run(['sh', '-c', $compile, $phpConfig]));

		$cases = self::cases($this->project->tally(['run', '--format=json', '--jobs=2']), 1);

		// A fork would have only one thread.
		self::assertSame('2222222', $this->project->read('threads'));
		self::assertSame(
			$cases['ThreadBench::benchSum@a']['measured']['instructions'],
			$cases['ThreadBench::benchSum@b']['measured']['instructions'],
		);
		self::assertStringStartsWith('Its process exited with code 4.', $cases['ThreadBench::benchExit']['cause']);
		self::assertStringMatchesFormat(
			'Its process died of signal 4 (Illegal instruction) under the simulation. It ran an instruction that '
				. 'Valgrind does not know (%s). Use builds of PHP and its libraries that need no AVX-512 or -march=native.',
			$cases['ThreadBench::benchUnknownInstruction']['cause'],
		);
	}
}
