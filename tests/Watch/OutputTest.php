<?php declare(strict_types = 1);

namespace Tally\Tests\Watch;

final class OutputTest extends WatchTestCase
{
	public function testTextAcceptAndInterrupt(): void
	{
		$this->writeProject();
		$temporary = $this->newProject();
		$run = $this->project->start(['watch', '--filter=Sum', '--metrics=instructions'], ['TMPDIR' => $temporary->path()]);
		$run->waitUntil(static fn (): bool => str_contains($run->stdout(), 'In all: 1 new.'));
		self::assertExitCode(0, $this->project->tally(['run', '--accept', '--metrics=instructions']));
		$run->waitUntil(static fn (): bool => str_contains($run->stdout(), 'In all: 1 unchanged.'));
		rename($this->project->write('new', self::source('Sum', 5000))->path('new'), $this->project->path('src/Sum.php'));
		$run->waitUntil(static fn (): bool => str_contains($run->stdout(), 'In all: 1 slower.'));

		$run->signal(SIGINT);
		$result = $run->wait();
		self::assertExitCode(128 + SIGINT, $result);
		self::assertSame("Interrupted.\n", $result->stderr);
		self::assertSame([], glob($temporary->path('*')));
		self::assertStringMatchesFormat(<<<'TEXT'
			Tally counts the cases again whose files you save. Ctrl-C ends it.

			[%d:%d:%d] First count

			  Benchmark            Metric %w Now   vs last   vs expected
			  SumBench::benchSum   instructions   %fK         -           new

			Counted 1 of 1 case in %f s. In all: 1 new.
			%A
			[%d:%d:%d] src/Sum.php

			  Benchmark            Metric %w Now %w vs last %w vs expected
			  SumBench::benchSum   instructions   %fK   +%f %%   slower +%f %%

			Counted 1 of 1 case in %f s. In all: 1 slower.

			TEXT, $result->stdout);
	}

	public function testNamesTheFunctionThatGrew(): void
	{
		$hook = '#[Tally\Attribute\After] function sign() { file_put_contents("workers", getmypid() . "\n", FILE_APPEND); }';
		$this->writeProject();
		$this->project->write('benchmarks/SumBench.php', self::benchmark('Sum', 'Sum::run();', $hook))->write('workers', '');
		$temporary = $this->newProject();
		$run = $this->project->start(['watch', '--filter=Sum'], ['TMPDIR' => $temporary->path()]);

		// The fourth worker makes the first profile, and its files go when that has been read.
		$run->waitUntil(function () use ($temporary): bool {
			$workers = file($this->project->path('workers'), FILE_IGNORE_NEW_LINES);

			return count($workers) === 4 && glob($temporary->path("*/$workers[3].*")) === [];
		});
		rename($this->project->write('new', self::source('Sum', 5000))->path('new'), $this->project->path('src/Sum.php'));
		$run->waitUntil(static fn (): bool => str_contains($run->stdout(), 'grew'));
		self::assertStringMatchesFormat(
			"%AIn all: 1 new.\nSumBench::benchSum grew most in Sum::run, src/Sum.php:2:\n  +%fK instructions, 1 call\n",
			$run->stdout(),
		);
	}

	public function testWhatNoSaveCanMend(): void
	{
		$this->writeProject();
		$messages = ['--filter=Nothing' => 'matches no case', 'nowhere' => 'Cannot read nowhere', '--config=no.php' => 'no.php'];
		foreach ($messages as $argument => $message) {
			$result = $this->project->tally(['watch', $argument]);
			self::assertExitCode(2, $result);
			self::assertStringContainsString($message, $result->stderr);
		}
	}
}
