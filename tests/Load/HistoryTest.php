<?php declare(strict_types = 1);

namespace Tally\Tests\Load;

use Tally\Tests\History\Exports;
use Tally\Tests\Pages\Histories;

final class HistoryTest extends LoadTestCase
{
	public function testARunIsShownAgainAndComesBackFromItsFileAndAnExport(): void
	{
		$server = new LoggingServer();
		[$commit] = Histories::commit($this->project, ['First']);
		$urls = ["$server->origin/a?ms=20", "$server->origin/b?status=500"];
		$report = $this->loadJson(1, [...$urls, '--max-connections=1', '--min-rps=500', '--save=run.json', '--tag=t']);

		[$run] = Exports::read($export = $this->tally('history', 'export'));
		self::assertSame(['load', $commit, ['t']], [$run['run']['instrument'], $run['run']['commit'], $run['run']['tags']]);
		self::assertSame($urls, array_column($run['results'], 'id'));
		self::assertSame("self-test $server->origin", $run['results'][0]['checksum']);
		// One connection cannot show where the rate ends.
		self::assertContains($run['results'][0]['details']['status'], ['still-rising', 'generator-limited', 'none']);
		self::assertArrayNotHasKey('maxRps', $run['results'][0]);
		self::assertSame(['id', 'checksum', 'details'], array_keys($run['results'][1]));
		self::assertSame('failed', $run['results'][1]['details']['status']);
		self::assertStringContainsString('of routes that failed', $this->tally('history'));

		unset($report['history']);
		self::assertEqualsWithDelta($report, json_decode($this->tally('report', '--format=json'), true), 1.5);
		$text = $this->tally('report', '--filter=ms=20', '--output=again.html');
		self::assertStringContainsString('the limit of 500/s', $text);
		self::assertStringNotContainsString('status=500', $text);
		self::assertStringContainsString('ms=20', $this->project->read('again.html'));

		self::assertSame("Imported nothing. 2 results were there already.\n", $this->tally('history', 'import', 'run.json'));
		$this->project->write('export.jsonl', $export);
		foreach (['run.json', 'export.jsonl'] as $file) {
			$this->tally('history', 'import', $file, "--history=$file.sqlite");
			self::assertEqualsWithDelta([$run], Exports::read($this->tally('history', 'export', "--history=$file.sqlite")), 1.5);
		}

		$this->project->write('count.jsonl', Exports::write([Exports::run(1)]));
		$this->tally('history', 'import', 'count.jsonl');
		self::assertStringContainsString('A::a', $this->tally('report', '--format=csv'));
		$this->assertRefused('Run 1 is a load test', ['report', '--run=1', '--format=junit']);
		$this->assertRefused('run 2 is none', ['report', '--run=2', '--output=none.html']);
	}

	public function testOnlyWhatIsAlikeIsOneSeries(): void
	{
		$server = new LoggingServer();
		$app = ["--app=$server->origin", '--token=0123456789abcdef', '--filter=json'];
		$this->loadJson(0, [...$app, '--no-history', '--save=a.json']);
		self::assertDirectoryDoesNotExist($this->project->dataHome());
		$saved = json_decode($this->project->read('a.json'), true);
		$saved['routes'][0]['name'] = 'io';
		$saved = ['ioDelayNs' => 100_000_000, 'server' => ['php' => '8.2.1', 'pool' => ['processes' => 2]]] + $saved;
		$variants = [
			[],
			['server' => ['pool' => ['processes' => 9]]],
			['ioDelayNs' => 5_000_000],
			['routes' => [['mode' => 'paired']]],
			['routes' => [['origin' => 'http://127.0.0.1:1']]],
			['ownServer' => true],
			['ownServer' => true, 'routes' => [['origin' => 'http://127.0.0.1:1']]],
			['server' => ['php' => '8.3.0']],
		];
		foreach ($variants as $i => $changes) {
			$json = json_encode(array_replace_recursive($saved, ['startedAtUs' => $i + 1], $changes));
			$this->project->write("runs/$i.json", str_replace('"causes":[]', '"causes":{}', $json));
		}

		self::assertSame("Imported 8 results of 8 runs.\n", $this->tally('history', 'import', 'runs'));
		$keys = array_map(
			static fn (array $run): string => json_encode([$run['run']['environment'], $run['results'][0]['checksum']]),
			Exports::read($this->tally('history', 'export')),
		);
		self::assertSame([0, 0, 2, 3, 4, 5, 5, 7], array_map(static fn (string $key) => array_search($key, $keys, true), $keys));
	}

	public function testNoSecretIsKeptHoweverItIsSpelt(): void
	{
		$server = new LoggingServer();
		$host = substr($server->origin, strlen('http://'));
		$route = "new Tally\\Route('named', 'http://SECRET:SECRET@$host/c?k=SECRET', headers: ['A' => 'SECRET'], body: 'SECRET')";
		$this->project->write('tally.php', "<?php return Tally\\Configuration::create()->withRoutes([$route]);");
		$runs = [
			[
				'-H', 'A: SECRET', '--header=B: SECRET', '--header', 'C:SECRET', '--body', 'SECRET',
				'--', "http://SECRET:SECRET@$host/a?k=SECRET&SECRET#SECRET",
			],
			['--app', "http://SECRET:SECRET@$host", '--token', 'SECRET-0123456789', '--token=SECRET-9876543210', '--filter=json'],
			[],
		];
		foreach ($runs as $i => $arguments) {
			self::assertExitCode(0, $this->load(["--save=$i.json", ...$arguments]));
		}

		$export = $this->tally('history', 'export');
		self::assertSame(
			"tally load '$server->origin/a?k=***&***' --header='A: ***' --header='B: ***' --header='C: ***' --body='***' "
			. '--max-connections=2 --phase=100ms --save=0.json',
			Exports::read($export)[0]['run']['commandLine'],
		);
		self::assertCount(3, Exports::read($export));
		$this->tally('graph', '--output=graph.html');
		$kept = [
			$export,
			$this->tally('history', 'export', '--format=csv'),
			...array_map($this->project->read(...), ['0.json', '1.json', '2.json', 'graph.html']),
			...array_map(file_get_contents(...), $files = glob($this->project->dataHome() . '/tally/history.sqlite*')),
		];
		self::assertNotEmpty($files);
		foreach ($kept as $bytes) {
			self::assertStringNotContainsString('SECRET', $bytes);
			self::assertStringNotContainsString(base64_encode('SECRET:SECRET'), $bytes);
		}
	}

	public function testADirectoryThatIsNoProjectHasAHistoryToCompareWith(): void
	{
		$server = new LoggingServer();
		$this->assertRefused('no load test of these routes', ['load', "$server->origin/a", '--compare=last']);
		$this->assertRefused('Run 7 is no load test', ['load', "$server->origin/a", '--compare=7']);
		$this->assertRefused('do not go together', ['load', "$server->origin/a", '--history=a', '--no-history']);
		self::assertSame([], $server->requests());

		$this->loadJson(0, ["$server->origin/a", '--output=new/page.html']);
		$this->loadJson(0, ["$server->origin/b"]);
		$this->loadJson(1, ["$server->origin/a", '--status=201']);
		$compared = fn (string $name): string => $this->load(["$server->origin/a", "--compare=$name", '--no-history'])->stdout;
		self::assertStringContainsString('run 1 of the history', $compared('last'));
		self::assertStringContainsString('run 2 of the history', $compared('2'));

		$store = $this->project->dataHome() . '/tally/history.sqlite';
		$this->assertRefused('is a database', ['report', "--output=$store"]);
		$this->loadJson(0, ["$server->origin/?q=shoes"]);
		self::assertStringContainsString('What *** hides', $this->load(["$server->origin/?q=hats", '--compare=last'])->stdout);

		$result = $this->load(["$server->origin/a", '--history=new']);
		self::assertExitCode(0, $result);
		self::assertStringContainsString('This run is not recorded.', $result->stderr);
	}

	private function tally(string ...$arguments): string
	{
		$result = $this->project->tally($arguments);
		self::assertExitCode(0, $result);

		return $result->stdout;
	}

	/**
	 * @param list<string> $arguments
	 */
	private function assertRefused(string $message, array $arguments): void
	{
		$result = $this->project->tally($arguments);
		self::assertExitCode(2, $result);
		self::assertStringContainsString($message, $result->stderr);
	}
}
