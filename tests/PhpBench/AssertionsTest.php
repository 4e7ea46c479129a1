<?php declare(strict_types = 1);

namespace Tally\Tests\PhpBench;

final class AssertionsTest extends PhpBenchTestCase
{
	public function testTimingChecksThemAndCountingSaysThatItDoesNot(): void
	{
		$this->configure(['runner.assert' => 'mode(variant.time.avg) < 1 minute +/- 10%']);
		$this->writeClass('Claims', <<<'PHP'
			class Claims {
				function benchHolds() {}
				#[Bench\Assert('mode(variant.time.avg) < 1 ms'), Bench\Assert('min(variant.time.net) >= 4 ms'), Bench\Revs(2)]
				function benchSlow() { usleep(2100); }
				function fill() { str_repeat('x', 9_000_000 + mt_rand(0, 1)); }
				/**
				 * @BeforeMethods({"fill"})
				 * @Assert("mode(variant.mem.peak) < 9 megabytes")
				 * @Assert("mode(variant.mem.final) < 9 megabytes")
				 */
				function benchLarge() {}
				#[Bench\Assert('mode(variant.mem.peak) <= mode(baseline.mem.peak) +/- 50%')]
				function benchRelative() {}
				#[Bench\Assert('mode(variant.reject.count) < 5')]
				function benchUnknown() {}
			}
			PHP);
		$timed = $this->project->tally(['time', '--format=json', '--save=before.json']);
		self::assertExitCode(1, $timed);
		$failed = array_map(implode(...), array_column(self::cases($timed), 'failedAssertions', 'id'));
		self::assertCount(4, $failed);
		self::assertMatchesRegularExpression('~^"[^"]+ 1 ms" does not hold: [\d.]+ < 1000\.$~', $failed['Claims::benchSlow']);
		self::assertMatchesRegularExpression('~^"[^"]+peak[^"]+" does not hold: \d+ < 90{6}\.$~', $failed['Claims::benchLarge']);
		self::assertStringContainsString('cannot be checked. It needs a baseline', $failed['Claims::benchRelative']);
		self::assertStringContainsString('no value for variant.reject.count', $failed['Claims::benchUnknown']);

		self::assertExitCode(0, $this->project->tally(['time', '--filter=Relative', '--compare=before.json']));

		$counted = $this->project->tally(['run', '--format=json', '--filter=Slow']);
		self::assertExitCode(0, $counted);
		self::assertCount(2, self::cases($counted)['Claims::benchSlow']['uncheckedAssertions']);
		self::assertSame(1, substr_count($counted->stderr, 'assertions are not checked'));
		$summary = $this->project->tally(['run', '--format=markdown', '--filter=Holds'])->stdout;
		self::assertMatchesRegularExpression('~Not checked: .*assertions on 1 case\b~', $summary);
	}
}
