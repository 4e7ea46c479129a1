<?php declare(strict_types = 1);

namespace Tally\Tests\Pages;

use PHPUnit\Framework\Attributes\Group;
use Random\Engine\Mt19937;
use Random\Randomizer;

#[Group('slow')]
final class GraphBrowserTest extends BrowserTestCase
{
	private const HOSTILE = '</script><!--<img src=x>"\'&#@DATA@';
	private const NAMES = 'td.name a';
	private const PLOT = '.u-over';
	private const CHARTS = '[...document.querySelectorAll(".chart")].map(box => box.plot)';

	public function testOverviewAndChartsOfCounts(): void
	{
		$subjects = array_map(static fn (int $i) => "Commit $i", range(0, 19));
		$subjects[10] = self::HOSTILE;
		$commits = Histories::commit($this->project, $subjects, [5 => 'v1</script>'], '<!--main');
		$short = array_map(static fn (string $commit) => substr($commit, 0, 7), $commits);
		$hostile = 'A::benchStep@' . self::HOSTILE;
		Histories::import($this->project, array_map(static fn (int $i) => [['commit' => $commits[$i]], [
			['id' => 'A::benchFlat', 'instructions' => 500, 'cycles' => 900 + 10 * $i],
			['id' => $hostile, 'instructions' => $i < 10 ? 1000001 : 1200001, 'cycles' => 7, 'memory' => 0],
			['id' => 'A::benchFaster', 'instructions' => $i < 3 ? 2000 : 1000],
			['id' => 'A::benchRewritten', 'instructions' => $i < 10 ? 100 : 900, 'checksum' => $i < 10 ? 'a' : 'b'],
		]], range(0, 19)));
		$browser = $this->open();
		self::assertSame(['Tally history · <!--main'], $browser->texts('#kind'));
		self::assertSame(['A::benchFaster', $hostile, 'A::benchFlat', 'A::benchRewritten'], $browser->texts(self::NAMES));
		self::assertSame(['−50.0 %', '+20.0 %', '0', '0'], $browser->texts('td.change'));
		self::assertCount(4, $browser->texts('td.trend svg'));
		self::assertContains('Since v1</script>', $browser->texts('#since option'));
		$browser->click('th.change button');
		self::assertSame(['+20.0 %', '0', '0', '−50.0 %'], $browser->texts('td.change'));
		$browser->click('#join');
		self::assertSame('+800 %', $browser->texts('td.change')[0]);
		$browser->click('#join');
		$browser->click('label:has([value=cycles])');
		self::assertSame(['+21.1 %', '0'], $browser->texts('td.change'));
		$browser->click('label:has([value=instructions])');

		$browser->press('/');
		$browser->type('STEP img');
		self::assertSame([$hostile], $browser->texts(self::NAMES));
		$browser->press('Enter');
		$browser->settle();
		self::assertSame([$hostile], $browser->texts('h1'));
		self::assertSame(['Instructions', 'Cycles', 'Memory'], $browser->texts('section:has(.chart) h2'));
		self::assertSame(
			[
				$short[10], '2024-01-12', self::HOSTILE, 'Instructions +20.0 %',
				$short[5], '2024-01-07', 'Commit 5', 'Release v1</script>',
			],
			$browser->texts('#events td'),
		);
		$browser->hover(self::PLOT, 10 / 19);
		self::assertSame(
			[
				$short[10], self::HOSTILE, '2024-01-12 12:00',
				"1,200,001 instructions  +20.0 % from $short[9]", 'A step of +20.0 %',
			],
			$browser->texts('#tip > *'),
		);

		$browser->drag(self::PLOT, 0.35, 0.65);
		$range = 'from=' . substr($commits[7], 0, 12) . '&to=' . substr($commits[12], 0, 12);
		self::assertStringEndsWith($range, $browser->evaluate('location.hash'));
		self::assertSame([], $browser->complaints());
		$browser->reload();
		self::assertSame([$hostile], $browser->texts('h1'));
		$browser->evaluate('document.querySelector(".chart").focus()');
		$browser->press('Home', 'ArrowRight');
		self::assertSame([$short[8]], $browser->texts('#tip > b'));
		$browser->press('Enter');
		self::assertSame([$commits[8]], $browser->texts('#picked code'));
		$browser->press('-', '-', '-', 'End');
		self::assertSame([$short[19]], $browser->texts('#tip > b'));
		$browser->press('Escape', 'Escape');
		$browser->settle();
		self::assertSame($hostile, $browser->evaluate('document.activeElement.textContent'));

		$this->go('case=A::benchRewritten');
		self::assertContains('Another version of the benchmark', $browser->texts('#events td'));
		self::assertFalse($this->hasLineAt(9.5, 500));
		self::assertTrue($this->hasLineAt(14.5, 900));
		$browser->click('#join');
		$browser->settle();
		self::assertTrue($this->hasLineAt(9.5, 500));

		$browser->click('#theme');
		self::assertSame('rgb(18, 20, 23)', $browser->evaluate('getComputedStyle(document.body).backgroundColor'));
		$narrow = ['width' => 360, 'height' => 700, 'deviceScaleFactor' => 1, 'mobile' => false];
		$browser->send('Emulation.setDeviceMetricsOverride', $narrow);
		foreach (['case=A::benchFlat', 'case=gone'] as $fragment) {
			$this->go($fragment);
			self::assertLessThanOrEqual(360, $browser->evaluate('document.documentElement.scrollWidth'));
		}
		self::assertContains('This page has no case gone.', $browser->texts('.note'));
	}

	public function testTimesAndExactNumbersWithoutGit(): void
	{
		$random = new Randomizer(new Mt19937(8));
		$counts = [0, 9000000000000000, 1, 1, 1, null, null, 1, 8999999999999999, 0];
		while (count($counts) < 60) {
			$counts[] = $random->getInt(0, 2 ** $random->getInt(1, 52));
		}
		$counted = static fn (?int $count) => [[], [['id' => 'C::benchAny', 'instructions' => $count, 'cycles' => 1]]];
		$sized = static fn (string $name, float $size, int $count) =>
			['id' => "S::benchSort@$name", 'instructions' => $count, 'traits' => ['size' => $size]];
		$timed = static fn (string $cpu, float $median) => [
			['instrument' => 'time', 'machine' => ['cpu' => $cpu]],
			[['id' => 'T::benchTime', 'medianNs' => $median, 'madNs' => 4.25]],
		];
		Histories::import($this->project, [
			...array_map($counted, $counts),
			[[], [$sized('long', 64.5, 700), $sized('short', 8, 90)]],
			$timed('Old', 1000.5),
			$timed('New', 990),
			$timed('New', 1010),
		]);
		$browser = $this->open();
		$this->go('case=C::benchAny');
		self::assertSame(
			array_map(strval(...), array_values(array_filter($counts, is_int(...)))),
			$browser->evaluate(self::CHARTS . '[0].data[2].map(String)'),
		);

		$this->go('case=S::benchSort@long');
		self::assertSame([[8, 64.5], [90, 700]], $browser->evaluate(self::CHARTS . '.at(-1).data'));

		$this->go('metric=time');
		self::assertSame(['+2.0 %', '0.9900 µs', '1.010 µs'], array_slice($browser->texts('#cases td.number'), 0, 3));
		$this->go('case=T::benchTime');
		$ticks = $browser->evaluate(self::CHARTS . '[0].axes[1]._values');
		self::assertSame([], array_diff(['0.990 µs', '1.000 µs', '1.010 µs'], $ticks), implode(', ', $ticks));
		self::assertContains('cpu: New, was Old', $browser->texts('#events td'));
		$browser->evaluate('document.querySelector(".chart").focus()');
		$browser->press('End', 'ArrowLeft');
		self::assertSame(['990.0 ns ± 4.3 ns'], $browser->texts('#tip strong'));
	}

	public function testAHigherRateIsBetterAndALowerBoundIsNoPoint(): void
	{
		$rates = [
			'faster' => [40, 40, 40, 60, 60, 60], 'slower' => [0.8, 0.8, 0.8, 0.5, 0.5, 0.5],
			'steady' => [9000, 9000, 9000, 9000, 9100, null],
		];
		$loaded = static fn (int $i): array => [['instrument' => 'load'], array_map(
			static fn (string $id): array => ['id' => $id, 'maxRps' => $rates[$id][$i], 'p50Ns' => 1e6, 'p99Ns' => 2e6],
			array_keys($rates),
		)];
		Histories::import($this->project, array_map($loaded, range(0, 5)));
		$browser = $this->open();
		$this->go('sort=worse');
		self::assertSame(['slower', 'steady', 'faster'], $browser->texts('#cases td.name a'));
		self::assertSame(
			[['−37.5 %'], ['+1.1 %'], ['+50.0 %']],
			array_map(static fn (string $tone) => $browser->texts("td.change.$tone"), ['bad', 'faint', 'good']),
		);
		self::assertSame(['0.5000/s', '9.100K/s', '60.00/s'], $browser->texts('td.last'));
		self::assertSame(['−37.5 %', '', ''], $browser->texts('td.best'));

		$this->go('case=faster');
		self::assertSame(['Maximum rate', 'Load p50', 'Load p99'], array_slice($browser->texts('#case h2'), 0, 3));
		self::assertSame(['+50.0 %'], $browser->texts('#events b.good'));
		self::assertSame([], $browser->complaints());
	}

	public function testNoiseSortsBelowRealChangesAndNumericNamesAreSizes(): void
	{
		$times = [
			'N::benchJumpy' => [1, [100, 125, 95, 120, 98, 130]],
			'N::benchSteady' => [1, [100, 100, 100, 108, 108, 108]],
			'N::benchWide' => [15, [100, 100, 100, 100, 100, 120]],
		];
		$timed = static fn (int $i): array => [['instrument' => 'time'], array_map(
			static fn (string $id, array $it): array => ['id' => $id, 'medianNs' => $it[1][$i], 'madNs' => $it[0]],
			array_keys($times),
			$times,
		)];
		$named = static fn (string $id): array => ['id' => $id, 'instructions' => strlen($id)];
		Histories::import($this->project, [
			...array_map($timed, range(0, 5)),
			[[], array_map($named, ['S::a@1000', 'S::a@10', 'S::a@empty', 'S::b@0', 'S::b@1'])],
		]);
		$browser = $this->open();
		$this->go('metric=time');
		self::assertSame(['N::benchSteady', 'N::benchJumpy', 'N::benchWide'], $browser->texts(self::NAMES));
		self::assertSame(['+30.0 %', '+20.0 %'], $browser->texts('td.change.faint'));

		$this->go('case=S::a@10');
		self::assertSame([[10, 1000], [7, 9]], $browser->evaluate(self::CHARTS . '.at(-1).data'));
		foreach (['S::a@empty', 'S::b@1'] as $id) {
			$this->go("case=$id");
			self::assertSame([], $browser->texts('#growth h2'));
		}
		self::assertSame([], $browser->complaints());
	}

	public function testFromNoResultToGrowthCurvesOfRealRuns(): void
	{
		$browser = $this->open();
		self::assertSame(['No results yet'], $browser->texts('section:not([hidden]) h2'));
		self::assertSame([], $browser->complaints());

		$measure = function (string $body): array {
			$this->project->write('work.php', "<?php function work(int \$n): void { $body }");
			$cases = $this->project->tally(['run', '--format=json'])->json()['cases'];

			return array_column(array_column($cases, 'measured'), 'instructions');
		};
		$this->project->write('benchmarks/GrowBench.php', <<<'PHP'
			<?php
			require __DIR__ . '/../work.php';
			class GrowBench {
				#[Tally\Attribute\Params(n: [10, 1000], kind: ['a', 'b'])]
				public function benchWork(int $n, string $kind): void { work($kind === 'a' ? $n : 1); }
			}
			PHP);
		$before = $measure('for ($i = 0; $i < $n; $i++);');
		$this->open();
		self::assertSame(['–', '–', '–', '–'], $browser->texts('td.change'));
		$case = 'case=' . urlencode('GrowBench::benchWork@n=10,kind=a');
		$this->go($case);
		self::assertTrue($this->hasLineAt(0, $before[0]));
		self::assertSame([], $browser->complaints());

		$after = $measure('for ($i = 0; $i < 3 * $n; $i++);');
		$this->open();
		$this->go($case);
		self::assertSame(['Growth with n'], $browser->texts('#growth h2'));
		self::assertSame(['run 2 · latest', 'run 1'], $browser->texts('#growth li'));
		self::assertSame(
			[[10, 1000], [$before[0], $before[2]], [$after[0], $after[2]]],
			$browser->evaluate(self::CHARTS . '.at(-1).data'),
		);
	}

	private function open(): Browser
	{
		$name = 'page-' . count(glob($this->project->path('page-*'))) . '.html';
		self::assertExitCode(0, $this->project->tally(['graph', "--output=$name"]));
		$this->page = $this->project->path($name);
		$this->browser->send('Emulation.setTimezoneOverride', ['timezoneId' => 'UTC']);
		$this->browser->open($this->page);
		$this->browser->settle();

		return $this->browser;
	}

	private function go(string $fragment): void
	{
		$this->browser->evaluate('location.hash = ' . json_encode($fragment));
		$this->browser->settle();
	}

	/**
	 * Whether the first chart has the colour of its curve there.
	 */
	private function hasLineAt(float $station, float $value): bool
	{
		return $this->browser->evaluate(<<<JS
			(plot => {
				const context = new OffscreenCanvas(5, 5).getContext('2d');
				context.drawImage(plot.ctx.canvas, 2 - plot.valToPos($station, 'x', true), 2 - plot.valToPos($value, 'y', true));
				const {data} = context.getImageData(0, 0, 5, 5);
				return data.some((red, i) => i % 4 === 0 && data[i + 3] > 128 && red > data[i + 2] + 100);
			})(document.querySelector('.chart').plot)
			JS);
	}
}
