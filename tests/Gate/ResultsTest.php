<?php declare(strict_types = 1);

namespace Tally\Tests\Gate;

/**
 * No false green: compare passes only on the whole of one run.
 */
final class ResultsTest extends GateTestCase
{
	private const SECOND = 'out/tally-results_2-of-3.json';

	public function testDamagedSetsOfShardsFailAndAreNamed(): void
	{
		$this->commit();
		$this->countShards(1, 2, 3);
		$this->tally(0, 'compare out');
		$sound = $this->project->read(self::SECOND);

		$this->project->write('out/again/tally-results_2-of-3.json', $sound);
		$this->tally(0, 'compare out');
		$this->project->write(self::SECOND, preg_replace('~"instructions":\d+~', '"instructions":1', $sound));
		$this->assertRefused('Shard 2/3 is there twice, with other numbers');
		unlink($this->project->path('out/again/tally-results_2-of-3.json'));

		foreach ([0, 10, strlen($sound) - 3] as $length) {
			$this->project->write(self::SECOND, substr($sound, 0, $length));
			$this->assertRefused(self::SECOND . ' is cut short');
		}
		$this->project->write(self::SECOND, preg_replace('~"cycles":\d+~', '"cycles":-1', $sound));
		$this->assertRefused(self::SECOND . ' is damaged');
		$this->project->write(self::SECOND, str_replace('"version":1', '"version":2', $sound));
		$this->assertRefused('was written by a newer Tally');
		$this->project->write(self::SECOND, str_replace('"php":"', '"php":"0', $sound));
		$this->assertRefused('it is from another environment (php: 0' . PHP_VERSION);

		unlink($this->project->path(self::SECOND));
		$this->assertRefused('Shard 2/3 is missing.');
		self::assertSame(['new' => 2], self::statuses($this->tally(0, 'compare out --shard=1/3 --format=json')));
		$this->tally(1, 'compare out --shard=2/3');
	}

	public function testShardsOfOtherCodeOrAnotherSelectionDoNotBelong(): void
	{
		$this->commit();
		$this->countShards(1, 3);

		$this->tally(0, 'run --shard=2/3 --output=out --filter=benchSum');
		$this->assertRefused(self::SECOND . ' does not belong with out/tally-results_1-of-3.json: it has another --filter');
		$this->setWork(2);
		$this->countShards(2);
		$this->assertRefused('it has other uncommitted changes');
		$this->commit();
		$this->countShards(2);
		$this->assertRefused('it is from another commit');
	}

	public function testTheCommitIsRecordedFromASubfolderOfAnotherUsersCheckout(): void
	{
		$this->project->write('app/tally.php', '<?php return Tally\Configuration::create();');
		$this->commit();

		$env = ['GIT_TEST_ASSUME_DIFFERENT_OWNER' => '1'];
		$this->tally(0, 'run --config=app/tally.php --filter=Other --output=out benchmarks', $env);

		$head = trim($this->project->run(['git', 'rev-parse', 'HEAD'])->stdout);
		self::assertSame($head, json_decode($this->project->read('out/tally-results.json'))->run->commit);
	}

	public function testCompareGoesByTheRecordedShardsAfterTheirBalanceChanged(): void
	{
		$this->countShards(1, 2, 3);
		$recorded = explode("\n", trim($this->tally(0, 'list --shard=1/3')->stdout));
		$this->tally(0, 'accept out');

		self::assertNotSame($recorded, explode("\n", trim($this->tally(0, 'list --shard=1/3')->stdout)));
		$compared = $this->tally(0, 'compare out --shard=1/3 --format=json')->json()['cases'];
		self::assertSame($recorded, array_column($compared, 'id'));
	}

	public function testAShardSaysThatItLacksANewSmallestDataSet(): void
	{
		$this->addQuadratic("Quadratic('size')");
		$this->tally(0, 'run --shard=1/2 --output=out');
		$this->replace('benchmarks/PairsBench.php', "'small' =>", "'tiny' => [5], 'small' =>");

		$report = $this->tally(1, 'compare out --shard=1/2')->stdout;

		self::assertStringContainsString('compared with PairsBench::benchPairs@tiny, which was not measured.', $report);
	}

	public function testAPartPassesOnlyIfThatPartWasSelected(): void
	{
		$this->tally(0, 'run --filter=size-1 --output=out');

		self::assertSame(['new' => 1], self::statuses($this->tally(0, 'compare out --format=json')));
		$wider = $this->tally(1, 'compare out --filter=size --format=json');
		self::assertSame(['new' => 1, 'not-measured' => 4], self::statuses($wider));
		$this->replace('benchmarks/SumBench.php', '[1, 2, 3, 4, 5]', '[1, 10]');
		self::assertSame(['new' => 1, 'not-measured' => 1], self::statuses($this->tally(1, 'compare out --format=json')));
	}

	public function testResultsDoNotSayWhichCodeToLoad(): void
	{
		$this->project->write('other/OtherBench.php', "<?php touch('loaded'); class OtherBench { function benchIt() {} }");
		$this->tally(0, 'run other --output=out');
		unlink($this->project->path('loaded'));

		self::assertStringContainsString('The results are of the benchmarks in other.', $this->tally(2, 'compare out')->stderr);
		self::assertFileDoesNotExist($this->project->path('loaded'));
		$this->tally(0, 'compare out other');

		$this->project->write('out/PlantedBench.php', "<?php touch('planted');");
		self::assertStringStartsWith('out/PlantedBench.php lies among the results', $this->tally(2, 'accept out .')->stderr);
		self::assertFileDoesNotExist($this->project->path('planted'));
	}

	public function testAKilledRunLeavesNoOlderResultsToPassOn(): void
	{
		$this->project->write('out/notes.txt', 'mine');
		$this->tally(0, 'run --output=out');
		$this->replace('src/Work.php', 'return $sum;', "touch('started'); sleep(100);");

		$run = $this->project->start(['run', '--output=out']);
		$run->waitUntil(fn (): bool => file_exists($this->project->path('started')));
		$run->signal(SIGTERM);
		$run->wait();

		$this->assertRefused('its run did not finish');
		self::assertSame('mine', $this->project->read('out/notes.txt'));
	}

	public function testAFileOfSomeoneElsesIsNotReplaced(): void
	{
		$this->project->write('out/tally-results.json', '{"mine": true}');

		self::assertStringContainsString('is not a results file', $this->tally(2, 'run --output=out')->stderr);
		self::assertSame('{"mine": true}', $this->project->read('out/tally-results.json'));
	}

	public function testAReportDoesNotReplaceTheResults(): void
	{
		$report = '--report=json:out/tally-results.json';
		self::assertStringEndsWith("Choose another name.\n", $this->tally(2, "run --output=out $report")->stderr);

		$this->tally(0, 'run --output=out --filter=Other --report=json:out/report.json');
		$this->tally(2, "compare out $report");
		$this->tally(0, 'compare out');
	}

	public function testNoResultsAreAnError(): void
	{
		self::assertStringStartsWith('There are no results in src.', $this->tally(2, 'compare src')->stderr);
		self::assertStringStartsWith('Cannot read the results nowhere: No such', $this->tally(2, 'accept nowhere')->stderr);
		self::assertStringContainsString('needs the directory', $this->tally(2, 'compare')->stderr);
	}

	/**
	 * What users have stored must open in every later version. This text never changes.
	 */
	public function testVersionOneOfBothFormatsOpens(): void
	{
		$this->project->write('tally.lock', '{"version": 1, "environments": {"default": {"php": "8.2.0 NTS"}}}');
		$this->project->write('out/tally-results.json', <<<'JSON'
			{"format":"tally-results","version":1,"shard":1,
			"run":{"on":"default","paths":[],"filters":["Other"],"metrics":["instructions","cycles","memory"],
			"suite":"1:0","shards":1,"environment":{"php":"8.2.0 NTS"},"commit":null,"changes":null},
			"cases":{"App\\SumBench::benchOther":{"instructions":4190,"cycles":16620,"memory":832,"systemCalls":0}}}
			JSON);

		$this->tally(0, 'accept out');

		self::assertStringContainsString(
			"#[Expected(instructions: '4.190K', cycles: '16.62K', memory: '832B')]",
			$this->project->read('benchmarks/SumBench.php'),
		);
	}

	private function countShards(int ...$shards): void
	{
		foreach ($shards as $shard) {
			$this->tally(0, "run --shard=$shard/3 --output=out");
		}
	}

	private function assertRefused(string $reason): void
	{
		self::assertStringContainsString($reason, $this->tally(1, 'compare out')->stdout);
		self::assertStringContainsString($reason, $this->tally(2, 'accept out')->stderr);
		self::assertFileDoesNotExist($this->project->path('tally.lock'));
	}
}
