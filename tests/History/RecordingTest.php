<?php declare(strict_types = 1);

namespace Tally\Tests\History;

use PHPUnit\Framework\Attributes\Before;
use PHPUnit\Framework\Attributes\Group;
use Tally\Tests\Support\TestCase;

final class RecordingTest extends TestCase
{
	private const TIME = ['time', '--samples=3', '--calls=2', '--warmup=1'];

	private const SECRET = ['TOKEN' => 'hunter2-hunter2'];

	#[Before(-1)]
	protected function writeProject(): void
	{
		$this->project
			->write('tally.php', "<?php return Tally\Configuration::create()->withEnvironmentVariables(['TOKEN']);")
			->write('benchmarks/ABench.php', <<<'PHP'
				<?php
				class ABench
				{
					public function benchWork() { return str_repeat('a', mt_rand(100, 200)); }
					public function benchLeak() { echo getenv('TOKEN'); throw new Exception(getenv('TOKEN')); }
				}
				PHP);
		$commit = 'git init -q -b trunk && git add -A && git -c user.name=a -c user.email=a@example.org commit -qm one';
		self::assertExitCode(0, $this->project->run(['sh', '-c', $commit]));
	}

	public function testRunAndTimeRecordInTheDataDirectoryWithoutSecrets(): void
	{
		$accepted = $this->project->tally(['run', '--accept', '--filter=Work', '--tag=first', '--format=json']);
		$timed = $this->project->tally([...self::TIME, '--format=json', '--filter=/|hunter2-hunter2/'], self::SECRET);
		[$count, $time] = $this->runs();

		self::assertSame(trim($this->project->run(['git', 'rev-parse', 'HEAD'])->stdout), $count['run']['commit']);
		self::assertSame(['trunk', null, ['first']], [$count['run']['branch'], $count['run']['changes'], $count['run']['tags']]);
		self::assertSame($accepted->json()['cases'][0]['measured']['cycles'], $count['results'][0]['cycles']);
		self::assertNotNull($time['run']['changes']);
		self::assertStringContainsString('${TOKEN}', $time['run']['commandLine']);
		self::assertSame($timed->json()['cases'][0]['samples'], $time['results'][0]['details']['samples']);
		self::assertStringContainsString('${TOKEN}', $time['results'][1]['details']['cause']);
		// Accept wrote into the file between the two.
		self::assertSame($count['results'][0]['checksum'], $time['results'][0]['checksum']);
		self::assertNotSame($time['results'][0]['checksum'], $time['results'][1]['checksum']);
		self::assertSame(['.', '..', 'history.sqlite'], scandir($this->project->dataHome() . '/tally'));
		self::assertStringNotContainsString('hunter2', file_get_contents($this->project->dataHome() . '/tally/history.sqlite'));
	}

	public function testStoreThatCannotBeWrittenCostsOnlyANotice(): void
	{
		$this->project->write('notes.txt', 'Mine.');
		foreach (['notes.txt' => 'notes.txt is not a history', 'notes.txt/store' => 'Cannot create'] as $file => $cause) {
			$result = $this->project->tally([...self::TIME, '--filter=Work', "--history=$file"]);

			self::assertExitCode(0, $result);
			self::assertStringStartsWith("This run is not recorded. $cause", $result->stderr);
		}
		self::assertSame('Mine.', $this->project->read('notes.txt'));
	}

	#[Group('slow')]
	public function testWhatIsNotRecorded(): void
	{
		foreach ([['--no-history', '--filter=Work'], ['-e', 'usleep(0)']] as $words) {
			self::assertExitCode(0, $this->project->tally([...self::TIME, ...$words]));
			self::assertExitCode(0, $this->project->tally(['run', ...$words]));
		}
		self::assertExitCode(0, $this->project->tally(['time', '--verify', '--filter=Work']));
		self::assertDirectoryDoesNotExist($this->project->dataHome());
		foreach ([['-e', '1', '--tag=a'], ['--history=a', '--no-history'], ["--tag=a\nb"]] as $words) {
			self::assertExitCode(2, $this->project->tally(['run', ...$words]));
		}
	}

	#[Group('slow')]
	public function testAgainstRecordsBothSides(): void
	{
		$this->project->tally(['run', '--against=HEAD'], self::SECRET);
		$this->project->tally(['time', '--against=HEAD', '--filter=Work', '--rounds=10', '--processes=5', '--warmup=1']);
		$runs = $this->runs();

		self::assertSame([true, false, true, false], array_column(array_column($runs, 'run'), 'replayed'));
		self::assertSame([1, 2, 1, 1], array_map(count(...), array_column($runs, 'results')));
		self::assertSame($runs[0]['results'][0]['instructions'], $runs[1]['results'][0]['details']['expected']['instructions']);
		self::assertSame($runs[2]['results'][0]['checksum'], $runs[1]['results'][0]['checksum']);
		self::assertStringNotContainsString('hunter2', json_encode($runs));
	}

	/**
	 * @return list<array<mixed>>
	 */
	private function runs(): array
	{
		return Exports::read($this->project->tally(['history', 'export'])->stdout);
	}
}
