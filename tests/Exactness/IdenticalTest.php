<?php declare(strict_types = 1);

namespace Tally\Tests\Exactness;

use PHPUnit\Framework\Attributes\DataProvider;
use PHPUnit\Framework\Attributes\Group;

/**
 * Each worker also inherits other translations in each of these runs, so this covers handing them back too.
 */
#[Group('exactness')]
final class IdenticalTest extends ExactnessTestCase
{
	/** @var array<string, array<string, int>> */
	private array $first;

	#[DataProvider('setUps')]
	public function testTwentyRunsInChangingConditions(string $php, array $entries): void
	{
		$this->first = $this->numbers($this->prepare($this->project, $php, $entries));
		self::assertCount(12, $this->first);

		foreach (['-j1', '-j2', '-j7', '--verify', '--shard=1/3', '--shard=2/3', '--shard=3/3'] as $option) {
			$this->assertSameNumbers([$option]);
		}
		foreach (['size-3000', 'Require', 'Scratch', 'HotLoop'] as $filter) {
			$this->assertSameNumbers(["--filter=$filter"]);
		}
		foreach ([1, 100, 5000] as $length) {
			$this->assertSameNumbers([], ['PATH' => getenv('PATH') . ':/' . str_repeat('x', $length), 'OTHER' => "$length"]);
		}
		self::assertExitCode(0, $this->project->run(['cc', '-o', 'no-personality', 'no-personality.c']));
		$this->assertSameNumbers([], [], ['./no-personality']);

		foreach (['A', 'Z'] as $name) {
			$this->project->write("{$name}Bench.php", "<?php class {$name}Bench { function benchIt() { md5('$name'); } }");
			$this->assertSameNumbers([]);
		}

		// Another Tally, whose cases keep two cores busy.
		$other = $this->newProject()->write('SpinBench.php', <<<'PHP'
			<?php
			class SpinBench
			{
				function benchOne() { touch('spinning'); for (;;); }
				function benchTwo() { for (;;); }
			}
			PHP);
		$load = $other->start(['run', '--jobs=2']);
		$load->waitUntil(static fn (): bool => file_exists($other->path('spinning')));
		$this->assertSameNumbers([]);
		$this->assertSameNumbers(['-j7']);
		self::assertTrue($load->isRunning());
		$load->signal(SIGTERM);
		$load->wait();
	}

	public function testInstructionsAndMemoryAreTheSameWithoutTheCaches(): void
	{
		$with = $this->numbers($this->prepare($this->project, 'this PHP', []));

		self::assertSame(
			array_map(static fn (array $numbers): array => array_diff_key($numbers, ['cycles' => 0]), $with),
			$this->numbers($this->project, ['--metrics=instructions,memory']),
		);
	}

	/**
	 * A process id there would share a bucket with the case's own files in one run of fifty.
	 */
	public function testPhpHasResolvedNoPathThatVariesBetweenRuns(): void
	{
		$this->project->write('PathsBench.php', <<<'PHP'
			<?php class PathsBench { function benchIt() { echo implode(' ', array_keys(realpath_cache_get())); } }
			PHP);

		$output = $this->project->tally(['run', '--format=json', '--show-output'])->json()['cases'][0]['output'];

		self::assertStringContainsString('PathsBench.php', $output);
		self::assertDoesNotMatchRegularExpression('~/proc/|/tally-\d+-~', $output);
	}

	/**
	 * libxml would otherwise lay out the heap in another way every second.
	 */
	public function testLibrariesStartAtAFixedTimeButCasesSeeTheRealOne(): void
	{
		self::configure($this->project, "->withIniEntries(['opcache.enable_cli=1'])");
		$this->project->write('TimeBench.php', <<<'PHP'
			<?php
			class TimeBench
			{
				function benchIt()
				{
					$start = opcache_get_status()['opcache_statistics']['start_time'];
					echo json_encode([$start, time(), $_SERVER['REQUEST_TIME']]);
				}
			}
			PHP);
		$before = time();

		$times = json_decode($this->project->tally(['run', '--format=json', '--show-output'])->json()['cases'][0]['output']);

		self::assertSame(1_000_000_000, $times[0]);
		self::assertGreaterThanOrEqual($before - 1, min($times[1], $times[2]));
	}

	private function assertSameNumbers(array $options, array $env = [], array $wrapper = []): void
	{
		$numbers = array_intersect_key($this->numbers($this->project, $options, $env, $wrapper), $this->first);

		self::assertNotEmpty($numbers);
		self::assertSame(array_intersect_key($this->first, $numbers), $numbers, implode(' ', [...$wrapper, ...$options]));
	}
}
