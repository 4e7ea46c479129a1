<?php declare(strict_types = 1);

namespace Tally\Tests\Pages;

use Tally\Tests\Support\Project;
use Tally\Tests\Support\TestCase;

final class ProfileCommandTest extends TestCase
{
	private const STEM = Profiles::DIRECTORY . '/Shop.CartBench.benchTotal';

	protected function setUp(): void
	{
		$this->project
			->write('benchmarks/CartBench.php', Profiles::benchmark(40))
			->write(Profiles::HOSTILE_FILE, '<?php return static fn () => range(1, 500);');
	}

	public function testProfileEditProfileAndDiff(): void
	{
		$stem = self::STEM;
		$first = $this->project->tally(['profile', 'Total', '--top=2']);
		self::assertExitCode(0, $first);
		self::assertStringMatchesFormat(<<<TEXT
			Shop\CartBench::benchTotal
			%fK instructions, %f%s cycles. By self instructions:

			%wShare%wSelf  Inclusive  Calls  Function%wFile
			  %f %% %s 40  md5
			%s
			  and %d more functions

			Page:    $stem.html
			Profile: $stem.1.json
			TEXT, $first->stdout);
		$kept = $this->project->read("$stem.1.json");

		// On a terminal, with the same code.
		$tally = escapeshellarg(PHP_BINARY) . ' ' . escapeshellarg(Project::checkout('bin/tally'));
		$command = "stty cols 70; $tally profile Total --sort=inclusive 2>/dev/null";
		$again = $this->project->run(['script', '-qec', $command, '/dev/null'], ['NO_COLOR' => '1', 'TERM' => 'xterm']);
		self::assertExitCode(0, $again);
		$rows = preg_grep('~^ +[\d.]+ %~', explode("\r\n", $again->stdout));
		self::assertLessThanOrEqual(70, max(array_map(mb_strlen(...), $rows)));
		self::assertMatchesRegularExpression('~ 1  CartBench::benchTotal +\S+php:16$~', reset($rows));
		self::assertStringContainsString("$stem.1.json\r\nNothing has changed since", $again->stdout);

		$this->project->write('benchmarks/CartBench.php', Profiles::benchmark(90));
		$second = $this->project->tally(['profile', '--filter=Total', 'benchmarks']);
		self::assertStringEndsWith(" diff $stem.1.json $stem.2.json\n", $second->stdout);
		self::assertSame($kept, $this->project->read("$stem.1.json"));

		$diff = $this->project->tally(['diff', "$stem.1.json", "$stem.2.json"]);
		self::assertExitCode(0, $diff);
		self::assertMatchesRegularExpression('~Function +File\n.*  Shop\\\\heavy +benchmarks/CartBench.php:4\n~', $diff->stdout);
		self::assertMatchesRegularExpression('~K +\+50 +90  md5\n~', $diff->stdout);
		self::assertStringEndsWith("Page:    $stem.diff.html\n", $diff->stdout);

		// Results hold the same profile as the file.
		self::assertExitCode(0, $this->project->tally(['run', '--profile', '--output=results']));
		self::assertSame($diff->stdout, $this->project->tally(['diff', "$stem.1.json", 'results'])->stdout);
		$same = $this->project->tally(['diff', 'results', "$stem.2.json"]);
		self::assertSame("The profiles of 1 case are identical.\n", $same->stdout);
	}

	public function testExportsAgreeWithTheProfile(): void
	{
		$result = $this->project->tally(
			['profile', 'Total', '--format=json', '--export=callgrind', '--export=folded', '--export=speedscope'],
		);
		self::assertExitCode(0, $result);
		$case = $result->json()['cases'][0];
		self::assertSame([self::STEM . '.speedscope.json', self::STEM . '.folded', self::STEM . '.callgrind'], $case['exports']);
		$functions = self::functionsByName($case);
		self::assertSame(31, $functions['Shop\even']['calls']);
		self::assertArrayHasKey('{closure} ' . Profiles::HOSTILE_FILE . ':1', $functions);

		$this->assertCallgrindAgrees($case);

		$self = static fn (string $metric) => array_filter(array_map(static fn ($it) => $it['self'][$metric], $functions));
		self::assertEquals($self('instructions'), self::foldedSelfCosts($this->project->read(self::STEM . '.folded')));
		$speedscope = json_decode($this->project->read(self::STEM . '.speedscope.json'), true);
		self::assertSame('https://www.speedscope.app/file-format-schema.json', $speedscope['$schema']);
		self::assertSame(['instructions', 'cycles'], array_column($speedscope['profiles'], 'name'));
		foreach ($speedscope['profiles'] as $profile) {
			self::assertSame($case['total'][$profile['name']], $profile['endValue']);
			self::assertEquals($self($profile['name']), self::speedscopeSelfCosts($profile, $speedscope['shared']['frames']));
		}

		$printed = $this->project->tally(['profile', 'Total', '--format=folded', '--metric=cycles']);
		self::assertEquals($self('cycles'), self::foldedSelfCosts($printed->stdout));
	}

	public function testCutStacksKeepTheFunctionsExact(): void
	{
		$this->project->write('benchmarks/CartBench.php', str_replace(
			['even(60)', '$n === 0 ||'],
			['even(1200)', '$n === 0 && !heavy() ||'],
			Profiles::benchmark(40),
		));
		$case = $this->project->tally(['profile', 'Total', '--format=json', '--export=callgrind'])->json()['cases'][0];

		self::assertTrue(json_decode($this->project->read($case['profile']))->cutStacks);
		$this->assertCallgrindAgrees($case);
		self::assertExitCode(0, $this->project->tally(['diff', $case['profile'], $case['profile']]));
	}

	public function testSeveralCasesAndAFailingOne(): void
	{
		$this->project->write('benchmarks/SizesBench.php', <<<'PHP'
			<?php
			final class SizesBench
			{
				public static function sizes(): array
				{
					return ['n1' => [1], 'n10' => [10], '../a b' => [2], '../a/b' => [3], 'broken' => [-1]];
				}

				#[Tally\Attribute\DataProvider('sizes')]
				public function benchRepeat(int $n): string
				{
					return str_repeat('x', $n);
				}
			}
			PHP);

		$result = $this->project->tally(['profile', 'Sizes', '--format=json', '--sort=calls', '--top=1', '--output=out']);
		self::assertExitCode(1, $result);
		$cases = $result->json()['cases'];
		$broken = array_pop($cases);
		self::assertStringContainsString('ValueError', $broken['cause']);
		self::assertNull($broken['page']);
		self::assertSame([1, 1, 1, 1], array_map(count(...), array_column($cases, 'functions')));
		self::assertCount(8, glob($this->project->path('out/SizesBench.benchRepeat-*')));

		$text = $this->project->tally(['profile', '@broken']);
		self::assertExitCode(1, $text);
		self::assertStringStartsWith("SizesBench::benchRepeat@broken\nIt was not profiled:\n  ", $text->stdout);

		$native = $this->project->tally(['profile', 'SizesBench::benchRepeat@n1', '--native', '--format=json'])->json()['cases'];
		self::assertSame([Profiles::DIRECTORY . '/SizesBench.benchRepeat-n1.native.1.json'], array_column($native, 'profile'));
		self::assertContains('native', array_column($native[0]['functions'], 'kind'));

		$several = $this->project->tally(['profile', '@n1', '--format=speedscope']);
		self::assertExitCode(2, $several);
		self::assertSame(
			"--format=speedscope takes one case, and 2 match. Name one, or use --export=speedscope.\n"
				. "  SizesBench::benchRepeat@n1\n  SizesBench::benchRepeat@n10\n",
			$several->stderr,
		);
	}

	public function testRefusals(): void
	{
		$this->project->write('taken', '')->write('benchmarks/ManyBench.php', <<<'PHP'
			<?php
			final class ManyBench
			{
				public static function sizes(): array { return array_chunk(range(1, 101), 1); }

				#[Tally\Attribute\DataProvider('sizes')]
				public function benchOne(int $n): void {}
			}
			PHP);
		$refusals = [
			'"tally profile" needs a part of a case\'s ID' => [],
			'The filter "Basket" matches no case.' => ['Basket'],
			'101 cases match, which is past the limit of 100.' => ['Many'],
			'"tally profile" does not take --engine.' => ['Total', '--engine=callgrind'],
			'--top takes a whole number' => ['Total', '--top=0'],
			'--format takes text|json|speedscope|folded|callgrind, not "junit".' => ['Total', '--format=junit'],
			'Cannot create the directory taken' => ['Total', '--output=taken'],
		];
		foreach ($refusals as $message => $arguments) {
			$result = $this->project->tally(['profile', ...$arguments]);
			self::assertExitCode(2, $result);
			self::assertStringStartsWith($message, $result->stderr);
		}
		self::assertDirectoryDoesNotExist($this->project->path('tmp'));
	}

	/**
	 * @param array<string, mixed> $case
	 */
	private function assertCallgrindAgrees(array $case): void
	{
		foreach (['self' => 'no', 'inclusive' => 'yes'] as $part => $inclusive) {
			$annotated = $this->project->run([
				'callgrind_annotate', "--inclusive=$inclusive", '--threshold=100', '--auto=no', '--show-percs=no',
				self::STEM . '.callgrind',
			]);
			self::assertSame('', $annotated->stderr);
			$lines = preg_replace(['~(?<=\d),~', '~^ +~m', '~ +~'], ['', '', ' '], $annotated->stdout);
			self::assertStringContainsString("\n" . implode(' ', $case['total']) . ' PROGRAM TOTALS', $lines);
			foreach (self::functionsByName($case) as $name => $function) {
				$file = $function['file'] ?? '???';
				if ($function[$part]['instructions'] > 0) {
					self::assertStringContainsString("\n" . implode(' ', $function[$part]) . " $file:$name\n", $lines);
				}
			}
		}
	}

	/**
	 * @param array<string, mixed> $case
	 * @return array<string, array<string, mixed>>
	 */
	private static function functionsByName(array $case): array
	{
		$functions = [];
		foreach ($case['functions'] as $function) {
			$place = ['closure' => " {$function['file']}:{$function['line']}", 'file' => " {$function['file']}"];
			$functions[$function['name'] . ($place[$function['kind']] ?? '')] = $function;
		}

		return $functions;
	}

	/**
	 * @return array<string, int>
	 */
	private static function foldedSelfCosts(string $text): array
	{
		$costs = [];
		foreach (explode("\n", rtrim($text)) as $line) {
			self::assertSame(1, preg_match('~([^;]+) (\d+)$~', $line, $last));
			$name = str_replace('\x3B', ';', $last[1]);
			$costs[$name] = ($costs[$name] ?? 0) + (int) $last[2];
		}

		return $costs;
	}

	/**
	 * @param array<string, mixed> $profile
	 * @param list<array{name: string}> $frames
	 * @return array<string, int>
	 */
	private static function speedscopeSelfCosts(array $profile, array $frames): array
	{
		$costs = $open = [];
		$before = $profile['startValue'];
		foreach ($profile['events'] as ['type' => $type, 'frame' => $frame, 'at' => $at]) {
			self::assertGreaterThanOrEqual($before, $at);
			if ($at > $before) {
				$name = $frames[end($open)]['name'];
				$costs[$name] = ($costs[$name] ?? 0) + $at - $before;
			}
			$before = $at;
			if ($type === 'O') {
				$open[] = $frame;
			} else {
				self::assertSame(['C', $frame], [$type, array_pop($open)]);
			}
		}
		self::assertSame([], $open);

		return $costs;
	}
}
