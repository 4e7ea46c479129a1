<?php declare(strict_types = 1);

namespace Tally\Tests\History;

use Random\Engine\Mt19937;
use Random\Randomizer;
use Tally\Tests\Support\Project;

final class ExportTest extends TransferTestCase
{
	public function testWhatIsImportedIsExportedWithoutLoss(): void
	{
		$random = new Randomizer(new Mt19937(8));
		$runs = [];
		for ($i = 1; $i <= 12; $i++) {
			$run = Exports::run($i, [
				'instrument' => ['count', 'time', 'count', 'load'][$i % 4], 'commit' => bin2hex($random->getBytes(20)),
				'branch' => "é/$i", 'changes' => $i % 3 === 0 ? 'ab12' : null, 'replayed' => $i % 4 === 0,
				'commandLine' => 'tally -e "a\x0A"', 'tags' => ['b c', 'a'], 'machine' => ['cpu' => "CPU $i"],
			], []);
			foreach ($random->shuffleArray(['A::a', 'B::"b"@é', 'C::c']) as $id) {
				$values = match ($run['run']['instrument']) {
					'count' => ['instructions' => $random->getInt(0, 9_000_000_000_000_000), 'memory' => 0],
					'time' => ['medianNs' => $random->getInt(1, PHP_INT_MAX) / 7e12, 'madNs' => 0.1, 'memory' => 8],
					'load' => ['maxRps' => $random->getInt(1, PHP_INT_MAX) / 7e14, 'p50Ns' => 0.5, 'p99Ns' => 8.5],
				};
				$run['results'][] = ['id' => $id, 'checksum' => 'c' . $i % 3, ...$values]
					+ ['traits' => ['size' => $i, 'line' => 3], 'details' => ['samples' => [1 / 3, $i]]];
			}
			$runs[] = $run;
		}

		self::assertSame("Imported 36 results of 12 runs.\n", $this->import($runs));
		self::assertSame($runs, $this->exported());
		self::assertSame("Imported nothing. 36 results were there already.\n", $this->import($runs));

		$tally = escapeshellarg(PHP_BINARY) . ' ' . escapeshellarg(Project::checkout('bin/tally'));
		$this->shell("$tally history export | $tally history import - --history=other.sqlite");
		self::assertSame('', $this->tally('history', 'export', '--history=other.sqlite', '--output=other.jsonl'));
		self::assertSame($this->tally('history', 'export'), $this->project->read('other.jsonl'));
		$this->assertRefused('is the store itself', 'history', 'export', '--history=other.sqlite', '--output=./other.sqlite');
	}

	public function testFiltersAndCsv(): void
	{
		$time = Exports::run(3, ['instrument' => 'time', 'machine' => ['cpu' => '@cpu'], 'settings' => ['on' => 'arm']], []);
		$time['results'][] = ['id' => 'T::t', 'checksum' => '', 'medianNs' => 1.5, 'madNs' => 0.25, 'memory' => 8];
		$load = Exports::run(4, ['instrument' => 'load'], []);
		$load['results'][] = ['id' => 'io', 'maxRps' => 39.5, 'p50Ns' => 1, 'p99Ns' => 2, 'details' => ['status' => 'maximum']];
		$this->import([
			Exports::run(1, ['branch' => '-b', 'tags' => ['+t']], ['=cmd|"x",y' => 7, 'A::failed' => null]),
			Exports::run(2),
			$time,
			$load,
		]);

		self::assertSame(
			'started_at,instrument,commit,branch,dirty,replayed,tags,on,php,cpu,'
			. "id,checksum,status,instructions,cycles,median_ns,mad_ns,memory,max_rps,p50_ns,p99_ns\n" . <<<'CSV'
			1970-01-01T00:00:01Z,count,,"'-b",0,0,"'+t","default","8.2.0 NTS",,"'=cmd|""x"",y","c0de",,7,,,,,,,
			1970-01-01T00:00:01Z,count,,"'-b",0,0,"'+t","default","8.2.0 NTS",,"A::failed","c0de",,,,,,,,,
			1970-01-01T00:00:02Z,count,,,0,0,,"default","8.2.0 NTS",,"A::a","c0de",,100,,,,,,,
			1970-01-01T00:00:03Z,time,,,0,0,,"arm","8.2.0 NTS","'@cpu","T::t",,,,,1.500,0.250,8,,,
			1970-01-01T00:00:04Z,load,,,0,0,,"default","8.2.0 NTS",,"io",,"maximum",,,,,,39.500,1.000,2.000

			CSV,
			$this->tally('history', 'export', '--format=csv'),
		);
		$filters = [
			'A::' => 'A::failed A::a', '--tag=+t' => '=cmd|"x",y A::failed', '--branch=main' => '', '--on=arm' => 'T::t',
			'--instrument=time' => 'T::t',
		];
		foreach ($filters as $filter => $ids) {
			$results = array_merge(...array_column($this->exported($filter), 'results'));
			self::assertSame($ids, implode(' ', array_column($results, 'id')), $filter);
		}
	}

	public function testADamagedExportIsNamedAndNothingOfItIsImported(): void
	{
		$second = Exports::run(2, ['commit' => str_repeat('a', 40)], ['B::b' => 5, 'B::c' => 6]);
		$sound = Exports::write([Exports::run(1), $second]);
		$this->project->write('in/a.jsonl', Exports::write([Exports::run(9)]));
		$faults = [
			'is cut short: it lacks its last line' => ["{\"runs\":2}\n", ''],
			'Line 1 of in/b.jsonl is refused: it was written by a newer Tally.' => ['"version":1', '"version":2'],
			'Line 4 of in/b.jsonl is refused: its "commit" is missing or not valid.' => [str_repeat('a', 40), '--output=x'],
			'Line 5 of in/b.jsonl is refused: its "instructions" is' => [':5}', ':-5}'],
			'Line 5 of in/b.jsonl is refused: its "id" is' => ['B::b', '\u001b[2J'],
			'Line 5 of in/b.jsonl is refused: it is cut short, damaged' => [':5}', ":5\0}"],
			'its run has B::b twice' => ['B::c', 'B::b'],
			'it says "runs":3, but 2 came before it' => ['"runs":2', '"runs":3'],
		];
		foreach ($faults as $message => [$before, $after]) {
			$this->project->write('in/b.jsonl', str_replace($before, $after, $sound));
			$this->assertRefused($message, 'history', 'import', 'in');
		}
		self::assertSame([], $this->exported());

		$this->project->write('in/b.jsonl', "\u{feff}" . str_replace("\n", "\r\n\r\n", $sound) . trim($sound));
		$said = $this->tally('history', 'import', 'in');
		self::assertSame("Imported 4 results of 3 runs. 3 results were there already.\n", $said);
	}
}
