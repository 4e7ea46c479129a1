<?php declare(strict_types = 1);

namespace Tally\Tests\Gate;

final class LockTest extends GateTestCase
{
	public function testAnotherEnvironmentIsNamedAndNeedsARebaseline(): void
	{
		$this->tally(0, 'run --accept');
		$this->replace('tally.php', '->withBootstrap', "->withIniEntries(['pcre.jit=0'])->withBootstrap");
		$this->replace('benchmarks/SumBench.php', "memory: '0B'", "memory: '0 B'");

		$report = $this->tally(0, 'run --output=out')->stdout;
		$change = 'settings: now with pcre.jit=0; no longer with pcre.jit=1';
		self::assertLessThan(strpos($report, 'Benchmarks passed: 6 unchanged'), strpos($report, $change) ?: PHP_INT_MAX, $report);
		self::assertStringContainsString($change, $this->tally(2, 'accept out')->stderr);
		self::assertStringContainsString($change, $this->tally(2, 'run --accept')->stderr);
		self::assertStringContainsString($change, $this->tally(1, 'doctor')->stdout);
		foreach (['--filter=benchSum', '--metrics=memory'] as $part) {
			self::assertStringStartsWith('--rebaseline needs every', $this->tally(2, "accept out --rebaseline $part")->stderr);
		}

		self::assertStringContainsString('6 cases', $this->tally(0, 'accept out --rebaseline')->stdout);
		self::assertStringNotContainsString("'0 B'", $this->project->read('benchmarks/SumBench.php'));
		self::assertStringEndsWith("Nothing is wrong.\n", $this->tally(0, 'doctor')->stdout);
	}

	public function testTheLockIsTakenFromTheResults(): void
	{
		$this->tally(0, 'run --output=out');
		$this->replace('out/tally-results.json', '"php":"' . PHP_VERSION, '"php":"9.9.9');

		$this->tally(0, 'accept out');

		$environment = json_decode($this->project->read('tally.lock'))->environments->default;
		self::assertStringStartsWith('9.9.9', $environment->php);
		self::assertMatchesRegularExpression('~^tally \d+ on Valgrind 3\.\d+\.\d+~', $environment->engine);
	}

	public function testEachNameHasItsOwnNumbersAndATypingSlipFails(): void
	{
		$this->tally(0, 'run --on=one --output=out');
		$this->setWork(2);
		$this->tally(0, 'run --on=two --output=out');
		self::assertStringContainsString('several environments: one, two.', $this->tally(2, 'accept out')->stderr);

		$this->tally(0, 'accept out --on=one');
		self::assertStringContainsString('no environment "two", only one.', $this->tally(1, 'compare out --on=two')->stdout);
		$this->tally(0, 'accept out --on=two');

		self::assertSame(['unchanged' => 6], self::statuses($this->tally(0, 'compare out --on=two --format=json')));
		self::assertSame(['slower' => 5, 'unchanged' => 1], self::statuses($this->tally(1, 'run --on=one --format=json')));
		self::assertStringContainsString('numbers only for one, two.', $this->tally(1, 'run')->stdout);
	}

	public function testTheLockAsEditorsAndMergesLeaveIt(): void
	{
		$this->tally(0, 'run --accept --output=out');
		$lock = $this->project->read('tally.lock');

		$this->project->write('tally.lock', "\u{FEFF}" . str_replace("\n", "\r\n", $lock));
		$this->tally(0, 'compare out --strict');
		$this->project->write('tally.lock', '{"version": 1, "environments": {}}');
		self::assertStringContainsString('tally.lock has no environment.', $this->tally(1, 'compare out')->stdout);
		$this->project->write('tally.lock', "<<<<<<< ours\n$lock=======\n$lock>>>>>>> theirs\n");
		self::assertStringStartsWith('tally.lock:1: It has a merge conflict.', $this->tally(2, 'run')->stderr);
		$this->project->write('tally.lock', str_replace('"version": 1', '"version": 2', $lock));
		self::assertStringStartsWith('tally.lock was written by a newer Tally.', $this->tally(2, 'accept out')->stderr);
		unlink($this->project->path('tally.lock'));
		symlink('nowhere', $this->project->path('tally.lock'));
		self::assertStringContainsString('tally.lock: No such file', $this->tally(2, 'compare out')->stderr);
	}

	public function testDoctorNamesWhatKeepsARunFromStarting(): void
	{
		$this->replace('benchmarks/SumBench.php', 'public function benchOther', 'private function benchOther');

		$report = $this->tally(2, 'doctor')->stdout;

		self::assertStringContainsString("  configuration  tally.php\n", $report);
		self::assertStringContainsString('  php            ' . PHP_VERSION, $report);
		self::assertStringContainsString("What is wrong\n  benchmarks/SumBench.php:22: ", $report);
	}
}
