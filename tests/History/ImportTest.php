<?php declare(strict_types = 1);

namespace Tally\Tests\History;

use PHPUnit\Framework\Attributes\Group;

final class ImportTest extends TransferTestCase
{
	private const BENCHMARK = <<<'PHP'
		<?php

		final class TwoBench
		{
			public function benchOne(): string
			{
				return md5('one');
			}

			public function benchTwo(): void
			{
				throw new Exception('No ' . getenv('PASSWORD'));
			}
		}
		PHP;

	private const NOTHING = "Imported nothing. 2 results were there already.\n";

	public function testShardsBecomeOneRunAndNothingComesTwice(): void
	{
		$this->commitSuite();
		foreach ([1, 2] as $shard) {
			$arguments = ['run', "--shard=$shard/2", "--output=out/$shard", '--tag=nightly'];
			$this->project->tally($arguments, ['PASSWORD' => 'swordfish']);
		}
		$recorded = $this->exported();
		$this->project->write('benchmarks/TwoBench.php', '<?php exit(3);')->write('tally.php', '<?php exit(3);');

		self::assertSame(self::NOTHING, $this->tally('history', 'import', 'out'));
		self::assertSame($recorded, $this->exported());

		self::assertSame("Imported 2 results of 1 run.\n", $this->tally('history', 'import', 'out', 'out/2', '--history=ci'));
		[$run] = $this->exported('--history=ci');
		unset($run['results'][1]['details']['importedFrom'], $recorded[0]['run']['settings']['shard']);
		self::assertEquals($recorded[0]['run'], $run['run']);
		self::assertSame(['main', ['nightly']], [$run['run']['branch'], $run['run']['tags']]);
		self::assertEquals([...$recorded[0]['results'], ...$recorded[1]['results']], $run['results']);
		self::assertStringNotContainsString('swordfish', $this->shell('cat out/*/*'));
		self::assertSame(
			"The files have only 1 of the 2 shards of a run at {$this->shell('git rev-parse --short=7 HEAD')}.\n"
				. "Imported nothing. 1 result was there already.\n",
			$this->tally('history', 'import', 'out/2', '--history=ci'),
		);

		foreach (['out/2', 'out', 'out/1'] as $path) {
			$this->tally('history', 'import', $path, '--history=late');
		}
		self::assertSame([2], array_map(count(...), array_column($this->exported('--history=late'), 'results')));

		$this->checkOtherRunsAndOlderFiles();
	}

	#[Group('slow')]
	public function testSavedTimesAndTheJsonReport(): void
	{
		$this->commitSuite();
		$pace = ['--samples=3', '--calls=1', '--warmup=0', '--processes=1'];
		$report = $this->tally('time', '--filter=One', '--save=saved', '--format=json', ...$pace);
		$this->project->write('report.json', $report);

		self::assertSame("Imported nothing. 1 result was there already.\n", $this->tally('history', 'import', 'saved'));
		foreach (['saved', 'report.json'] as $file) {
			$this->tally('history', 'import', $file, "--history=$file.sqlite");
			self::assertEquals($this->exported(), $this->exported("--history=$file.sqlite"));
		}

		$this->rewrite('saved', 'old', static fn (array $file): array => array_diff_key($file, ['history' => 0]));
		self::assertSame("Imported 1 result of 1 run.\n", $this->tally('history', 'import', 'old', '--tag=old'));
		touch($this->project->path('old'), 1000);
		self::assertStringStartsWith('Imported nothing.', $this->tally('history', 'import', 'old'));
		self::assertCount(1, $this->exported('--tag=old'));
	}

	#[Group('slow')]
	public function testResultsWithoutRoomKeepTheChecksums(): void
	{
		$groups = implode(', ', array_map(static fn (int $i): string => "'g$i'", range(1, 200)));
		$this->project->write('benchmarks/WideBench.php', <<<PHP
			<?php

			final class WideBench
			{
				#[Tally\Attribute\Group($groups), Tally\Attribute\Params(n: [1])]
				public function benchWide(int \$n): void
				{
				}
			}
			PHP);
		$this->tally('run', '--shard=1/10000', '--output=out');
		$this->tally('history', 'import', 'out', '--history=ci');

		$recorded = array_diff_key($this->exported()[0]['results'][0], ['traits' => 0, 'details' => 0]);
		self::assertSame([$recorded], $this->exported('--history=ci')[0]['results']);
	}

	public function testItSaysWhatItCannotImport(): void
	{
		$this->project->write('empty/notes.json', '{}');
		posix_mkfifo($this->project->path('pipe'), 0600);

		$this->assertRefused('Name the results', 'history', 'import');
		$this->assertRefused('Cannot read nowhere: No such file', 'history', 'import', 'nowhere');
		$this->assertRefused('There are no results, saved times, load tests or exports in empty.', 'history', 'import', 'empty');
		$this->assertRefused('pipe is neither a plain file nor a directory.', 'history', 'import', 'pipe');
		$this->assertRefused('empty/notes.json is not a file of "tally run --output"', 'history', 'import', 'empty/notes.json');
	}

	private function checkOtherRunsAndOlderFiles(): void
	{
		$changes = [
			'again' => static fn (array $file): array => array_replace_recursive(
				$file,
				['history' => ['run' => ['startedAt' => $file['history']['run']['startedAt'] + 3_600_000_000]]],
			),
			'arm' => static fn (array $file): array => array_replace_recursive(
				$file,
				['run' => ['environment' => ['php' => '9']]],
			),
			'old' => static fn (array $file): array => array_diff_key($file, ['history' => 0]),
		];
		foreach ($changes as $name => $change) {
			foreach ([1, 2] as $shard) {
				$this->rewrite("out/$shard/tally-results_$shard-of-2.json", "out/$name/tally-results_$shard.json", $change);
			}
		}
		$this->project->write('out/z/tally-results.json', '{"format":"tally-results",');
		$this->assertRefused('out/z/tally-results.json is cut short', 'history', 'import', 'out', '--history=all');
		self::assertSame([], $this->exported('--history=all'));

		$unfinish = static fn (array $file): array => ['cases' => null] + $file;
		$this->rewrite('out/old/tally-results_1.json', 'out/z/tally-results.json', $unfinish);
		self::assertSame(
			"out/z/tally-results.json has no numbers: its run did not finish.\nImported 8 results of 4 runs.\n",
			$this->tally('history', 'import', 'out', '--history=all'),
		);
		$this->shell('touch -d 2001-01-01 out/old/*');
		self::assertSame(self::NOTHING, $this->tally('history', 'import', 'out/old', '--history=all'));
	}

	private function rewrite(string $from, string $to, callable $change): void
	{
		$this->project->write($to, json_encode($change(json_decode($this->project->read($from), true)), JSON_PRETTY_PRINT));
	}

	private function commitSuite(): void
	{
		$this->project
			->write('benchmarks/TwoBench.php', self::BENCHMARK)
			->write('tally.php', "<?php return Tally\\Configuration::create()->withEnvironmentVariables(['PASSWORD']);");
		$this->shell('git init -qb main; git add .; ' . self::GIT . ' commit -qm One');
	}
}
