<?php declare(strict_types = 1);

namespace Tally\Tests\Pages;

use Closure;
use Generator;
use Random\Engine\Mt19937;
use Random\Randomizer;

/**
 * The page of 1,000 cases over 1,000 commits, where no number repeats. It prints how long Chromium takes.
 * No suite has it: run "vendor/bin/phpunit tests/Pages/GraphScale.php".
 */
final class GraphScale extends BrowserTestCase
{
	private const COUNT = 1000;
	private const ROUNDS = 5;

	public function testThePageStaysSmall(): void
	{
		$numbers = range(0, self::COUNT - 1);
		$subjects = array_map(static fn (int $i) => "Make change number $i, with a subject of the usual length", $numbers);
		$tags = array_map(static fn (int $i) => "v1.$i", array_filter($numbers, static fn (int $i) => $i % 50 === 0));
		Histories::import($this->project, self::runs(Histories::commit($this->project, $subjects, $tags)));
		self::show('tally graph', fn () => self::assertExitCode(0, $this->project->tally(['graph'])));
		$this->page = $this->project->path('tmp/tally-history.html');
		fprintf(STDERR, "%-24s %6.1f MB\n", 'Page', filesize($this->page) / 1e6);
		self::assertLessThan(20e6, filesize($this->page));

		$browser = $this->browser;
		$time = static fn (string $label, Closure $act) => self::show($label, static function (int $round) use ($act, $browser) {
			$act($round);
			$browser->settle();
		});
		$time('Nothing (two frames)', static fn () => null);
		$time('Load', fn () => $browser->open($this->page));
		self::assertSame(['1,000 cases'], $browser->texts('#matches'));
		$time('Another metric', static fn (int $round) => $browser->click('#metric :nth-child(' . ($round + 1) % 3 + 1 . ')'));
		$time('Sort', static fn () => $browser->click('th.change button'));
		$browser->press('/');
		$time('A letter of a search', static fn (int $round) => $browser->type('Bench'[$round]));
		$browser->press('Enter');
		$browser->settle();
		$time('Next case', static fn () => $browser->press('j'));
		self::assertCount(4, $browser->texts('.chart'));
		$time('Hover', static fn (int $round) => $browser->hover('.u-over', 0.1 + $round / 10));
		$time('Zoom', static fn () => $browser->drag('.u-over', 0.1, 0.9));
		self::assertStringContainsString('from=', $browser->evaluate('location.hash'));
	}

	/**
	 * Up to 100 billion instructions and 1 GB, each off by up to 5 % in every run.
	 *
	 * @param list<string> $commits
	 */
	private static function runs(array $commits): Generator
	{
		$random = new Randomizer(new Mt19937(1));
		$near = static fn (int $level) => $random->getInt(intdiv($level, 20) * 19, intdiv($level, 20) * 21);
		foreach ($commits as $commit) {
			yield [['commit' => $commit], array_map(static fn (int $i) => [
				'id' => sprintf('App\Part%dBench::benchWork@n=%d', intdiv($i, 4), 10 ** ($i % 4)),
				'instructions' => $near(($i + 1) * 10 ** 8),
				'cycles' => $near(($i + 1) * 15 * 10 ** 7),
				'memory' => $near(($i + 1) * 10 ** 6),
				'traits' => ['parameters' => ['n' => strval(10 ** ($i % 4))]],
			], range(0, self::COUNT - 1))];
		}
	}

	private static function show(string $label, Closure $work): void
	{
		$times = [];
		for ($round = 0; $round < self::ROUNDS; $round++) {
			$start = hrtime(true);
			$work($round);
			$times[] = (hrtime(true) - $start) / 1e6;
		}
		sort($times);
		fprintf(STDERR, "%-24s %6.0f ms, at most %.0f\n", $label, $times[intdiv(self::ROUNDS, 2)], max($times));
	}
}
