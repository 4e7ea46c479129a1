<?php declare(strict_types = 1);

namespace Tally\Tests\Limits;

use PHPUnit\Framework\Attributes\Group;

final class FileLimitsTest extends LimitsTestCase
{
	private const RESULTS = 'out/tally-results.json';

	protected function setUp(): void
	{
		$this->writeBenchmark('ABench.php');
	}

	public function testBytesOfResults(): void
	{
		$this->mebibytes = 256;
		$this->writeResults();
		$this->resize(self::RESULTS, (256 << 20) + 1);
		$this->assertNamesLimit(self::RESULTS . ' is larger than the limit of 256 MiB.', 'compare out', 1);

		foreach (range(1, 4) as $shard) {
			$this->resize("out/tally-results_$shard.json", 200 << 20);
		}
		$this->assertNamesLimit('The results in out are together larger than the limit of 1024 MiB.', 'compare out');
	}

	public function testValuesOfResults(): void
	{
		$this->project->write(self::RESULTS, '[' . str_repeat('{},', 4_000_000) . '0]');
		$this->assertNamesLimit('takes the results past the limit of 8000000 JSON values.', 'compare out', 1);
		$this->project->write(self::RESULTS, str_repeat('[', 1_000_000));
		$this->assertNamesLimit('is cut short or damaged, at line 1.', 'compare out', 1);
	}

	public function testFiltersAndPathsOfResults(): void
	{
		$this->writeResults(['filters' => array_fill(0, 10_000, 'bench')]);
		self::assertExitCode(0, $this->capped('compare out'));
		$this->writeResults(['filters' => array_fill(0, 10_001, 'bench')]);
		$this->assertNamesLimit('has more filters than the limit of 10000.', 'compare out', 1);
		$this->writeResults(['paths' => array_fill(0, 100_001, '.')]);
		$this->assertNamesLimit('has more paths than the limit of 100000.', 'compare out', 1);
	}

	public function testLengthOfAFilterInResults(): void
	{
		$this->writeProvider('for ($i = 0; $i < 20_000; $i++) yield [];');
		$this->writeResults(['filters' => [str_pad('z', 128 << 10, '-', STR_PAD_LEFT)]]);
		self::assertStringEndsWith("z\" matches no case. \"tally list\" shows the IDs.\n", $this->capped('compare out')->stderr);

		$this->writeBenchmark('ABench.php');
		$this->writeResults(['filters' => [str_repeat('-', (128 << 10) + 1)]]);
		$this->assertNamesLimit('has one of its filters above the limit of 128 KiB.', 'compare out', 1);
	}

	public function testBytesOfTheLockFile(): void
	{
		$this->writeResults();
		$lock = "\xEF\xBB\xBF" . '{"version": 1, "environments": {"default": {"php": "8"}}}';
		$this->project->write('tally.lock', str_pad($lock, 4 << 20));
		self::assertExitCode(0, $this->capped('compare out'));
		$this->resize('tally.lock', (4 << 20) + 1);
		$this->assertNamesLimit('tally.lock is larger than the limit of 4 MiB.', 'compare out');

		unlink($this->project->path('tally.lock'));
		symlink('/dev/zero', $this->project->path('tally.lock'));
		$this->assertNamesLimit('tally.lock is larger than the limit of 4 MiB.', 'compare out');
	}

	#[Group('slow')]
	public function testResultsOfAMillionCasesAreReadButNotTwice(): void
	{
		[$this->mebibytes, $this->seconds] = [2048, 30];
		$this->writeResults();
		$entry = '{"instructions":1,"cycles":2,"memory":3,"systemCalls":4,"waitingPercent":5},';
		$entries = '';
		for ($case = 1; $case < 1_000_000; $case++) {
			$entries .= "\"$case\":$entry";
		}
		$text = str_replace('"cases":{', "\"cases\":{{$entries}", $this->project->read(self::RESULTS));
		$this->project->write(self::RESULTS, $text);
		self::assertExitCode(0, $this->capped('compare out'));

		$this->project->write('out/tally-results_again.json', $text);
		$this->assertNamesLimit('takes the results past the limit of 8000000 JSON values.', 'compare out', 1);
	}

	/**
	 * @param array<string, mixed> $run
	 */
	private function writeResults(array $run = []): void
	{
		$this->project->write(self::RESULTS, json_encode([
			'format' => 'tally-results',
			'version' => 1,
			'shard' => 1,
			'run' => $run + ['on' => 'default', 'metrics' => ['memory'], 'shards' => 1, 'environment' => ['php' => '8']],
			'cases' => ['App\ABench::benchIt' => ['memory' => 0]],
		]));
	}
}
