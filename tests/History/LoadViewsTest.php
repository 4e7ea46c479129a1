<?php declare(strict_types = 1);

namespace Tally\Tests\History;

use Tally\Tests\Pages\Histories;

/**
 * What the commands of the history make of load tests with chosen numbers.
 */
final class LoadViewsTest extends TransferTestCase
{
	public function testTheBestRateIsTheHighestAndALowerBoundIsNone(): void
	{
		$commits = Histories::commit($this->project, ['a', 'b', 'c', 'd']);
		$this->import([
			self::load(1, $commits[0], ['io' => 40, 'json' => 900]),
			self::load(2, $commits[1], ['io' => 50, 'json' => 1000]),
			self::load(3, $commits[2], ['io' => 500, 'json' => 5], server: 'other'),
			self::load(4, $commits[3], ['io' => 25, 'json' => 2000]),
			self::load(5, $commits[3], ['json' => null]),
		]);

		$text = $this->tally('history');
		self::assertMatchesRegularExpression('/io +▅█▁ +25\.0 +-50\.0 % +50\.0 +' . substr($commits[1], 0, 7) . '/u', $text);
		self::assertMatchesRegularExpression('/json +\S+ +\*1,000 +0\.0 % +1,000 /u', $text);
		self::assertStringContainsString('99th percentile under load', $text);
		self::assertStringNotContainsString('Median under load', $text);
		self::assertStringContainsString('Left out: 1 rate of load tests that found no maximum.', $text);
		self::assertStringContainsString('Median under load', $this->tally('history', 'io', '--format=markdown'));

		$series = fn (string ...$options): array => json_decode(
			$this->tally('history', 'io', '--instrument=load', '--format=json', ...$options),
			true,
		)['series'];
		self::assertEquals(
			[[
				'id' => 'io', 'instrument' => 'load', 'metric' => 'rps', 'last' => 25, 'best' => 50, 'bestRun' => 2,
				'distance' => -0.5, 'runs' => [1, 2, 4], 'values' => [40, 50, 25],
			]],
			$series('--metric=rps'),
		);
		self::assertEquals([500, 1e6, 2e6], array_column($series('--mix=benchmark'), 'best'));
	}

	public function testALoadTestMovesNoVerdictOnDrift(): void
	{
		$this->project->write('benchmarks/ABench.php', '<?php final class ABench { public function benchA(): void {} }');
		$commits = Histories::commit($this->project, ['a', 'b', 'c']);
		$count = static fn (int $i, array $facts = []): array =>
			Exports::run($i + 1, $facts + ['commit' => $commits[$i], 'branch' => 'main'], ['ABench::benchA' => 1000]);
		$this->import([$count(0), $count(1)]);
		$verdict = fn (): array => json_decode($this->tally('history', '--drift', '--format=json'), true);
		$before = $verdict();
		self::assertContains('The last results are 1 commit behind main.', $before['notes']);

		// A dirty load test of the newest commit must not refuse the check, nor a clean one complete it.
		$this->import([
			self::load(4, $commits[0], ['ABench::benchA' => 900]),
			self::load(5, $commits[2], ['ABench::benchA' => 1], ['changes' => 'ab']),
			self::load(6, $commits[2], ['ABench::benchA' => 1]),
		]);
		array_unshift($before['notes'], 'Left out: 3 runs of "tally load", whose limits are --min-rps and --max-p99.');
		self::assertSame($before, $verdict());

		$this->import([$count(2, ['changes' => 'ab'])]);
		$this->assertRefused('measured only with uncommitted changes', 'history', '--drift');
		$this->assertRefused('--drift checks counts and times.', 'history', '--drift', '--instrument=load');
		$this->assertRefused('--drift checks counts and times.', 'history', '--drift', '--metric=p99');
	}

	public function testPruningCountsLoadTestsApartAndKnowsTheirServers(): void
	{
		[$commit] = Histories::commit($this->project, ['a']);
		$dirty = static fn (int $start, string $server): array =>
			self::load($start, $commit, ['io' => 40], ['changes' => "c$start"], $server);
		$this->import([Exports::run(1), $dirty(2, 'staging'), $dirty(3, 'own'), $dirty(4, 'own')]);
		$starts = fn (): array => array_map(static fn (array $it) => $it['run']['startedAt'] / 1_000_000, $this->exported());

		$this->tally('history', 'prune', '--superseded');
		self::assertSame([1, 2, 4], $starts());
		$this->tally('history', 'prune', '--keep-last=1');
		self::assertSame([1, 4], $starts());
	}

	/**
	 * @param array<string, int|null> $rates by route; null for a lower bound
	 * @param array<string, mixed> $facts
	 * @return array{run: array<string, mixed>, results: list<array<string, mixed>>}
	 */
	private static function load(int $start, string $commit, array $rates, array $facts = [], string $server = 'own'): array
	{
		$run = Exports::run($start, $facts + ['instrument' => 'load', 'commit' => $commit, 'branch' => 'main'], []);
		foreach ($rates as $id => $rate) {
			$run['results'][] = ['id' => $id, 'checksum' => $server, 'maxRps' => $rate, 'p50Ns' => 1e6, 'p99Ns' => 2e6];
		}

		return $run;
	}
}
