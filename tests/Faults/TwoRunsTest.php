<?php declare(strict_types = 1);

namespace Tally\Tests\Faults;

final class TwoRunsTest extends FaultsTestCase
{
	public function testARunThatIsOvertakenInOneOutputDirectoryLeavesWholeResults(): void
	{
		$this->at('counting-second', '@mkdir("held") && hold();');
		$slow = $this->start('run --output=out --format=json');
		$this->awaitHold($slow);

		$this->tally(0, 'run --output=out --filter=Third');
		self::assertSame(['ThirdBench::benchIt'], self::column($this->tally(0, 'compare out --format=json'), 'id'));
		$this->letGo();

		$measured = self::column(self::finish(0, $slow), 'measured');
		self::assertCount(3, array_filter($measured));
		self::assertSame($measured, self::column($this->tally(0, 'compare out --format=json'), 'measured'));
	}

	public function testShardsAtOnceShareAnOutputDirectory(): void
	{
		$runs = array_map(fn (int $shard) => $this->start("run --output=out/new --shard=$shard/3"), [1, 2, 3]);

		array_map(static fn ($run) => self::finish(0, $run), $runs);

		self::assertSame(['new', 'new', 'new'], self::column($this->tally(0, 'compare out --format=json'), 'status'));
	}

	public function testAnAcceptThatIsOvertakenOverwritesNothing(): void
	{
		$this->at('counting-second', '@mkdir("held") && hold();');
		$slow = $this->start('run --accept');
		$this->awaitHold($slow);
		$this->tally(0, 'run --accept --filter=Third');
		$sources = $this->sources();

		$this->letGo();

		self::assertStringContainsString('has changed since Tally loaded it', self::finish(2, $slow)->stderr);
		self::assertSame($sources, $this->sources());
	}

	public function testAProfileWaitsForItsNumber(): void
	{
		mkdir($this->project->path('out'));
		$turn = fopen($this->project->path('out'), 'rbe');
		flock($turn, LOCK_EX);
		$run = $this->start('profile Third --output=out --format=json');
		$run->waitUntil(static fn (): bool => preg_match("~-> FLOCK .* $run->pid ~", file_get_contents('/proc/locks')) === 1);
		$this->project->write('out/ThirdBench.benchIt.1.json', 'of another run');
		fclose($turn);

		self::assertSame(['out/ThirdBench.benchIt.2.json'], self::column(self::finish(0, $run), 'profile'));
		self::assertSame('of another run', $this->project->read('out/ThirdBench.benchIt.1.json'));
	}

	public function testTwoRunsOfACaseHaveOneScratchPathAndTheirOwnFiles(): void
	{
		$this->project->write('benchmarks/ScratchBench.php', <<<'PHP'
			<?php
			final class ScratchBench
			{
				public function __construct(private Tally\ScratchDirectory $scratch)
				{
					$path = $scratch->path();
					file_put_contents('seen', $path . ' ' . count(glob("$path/*")) . "\n", FILE_APPEND);
					tempnam($path, 'file');
					reachInCase('scratch');
				}

				public function benchIt(): void
				{
				}
			}
			PHP);
		$this->at('checking-scratch', '@mkdir("held") && hold();');
		$this->at('counting-third', 'touch("has-counted");');
		$first = $this->start('run --filter=Scratch');
		$this->awaitHold($first);

		$second = $this->start('run --jobs=2 --filter=Scratch --filter=Third');
		$second->waitUntil(fn (): bool => is_file($this->project->path('has-counted')));
		$this->letGo();

		self::finish(0, $first);
		self::finish(0, $second);
		$seen = explode("\n", trim($this->project->read('seen')));
		sort($seen);
		$path = substr($seen[0], 0, -2);
		self::assertSame(["$path 0", "$path 0", "$path 1", "$path 1"], $seen);
	}
}
