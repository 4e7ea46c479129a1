<?php declare(strict_types = 1);

namespace Tally\Tests\Pages;

use Tally\Tests\Support\TestCase;

final class DiffCommandTest extends TestCase
{
	private const OLD = [[null, 'main', 100], [0, 'parse', 1000], [0, 'gone', 50], [0, 'steady', 850]];
	private const NEW = [[null, 'main', 100], [0, 'parse', 4000], [0, 'steady', 850], [1, "new\e[2J", 50]];

	protected function setUp(): void
	{
		$this->project->write('old.json', json_encode(Profiles::file(self::OLD)));
	}

	public function testTextAndJson(): void
	{
		$newer = ['environment' => ['php' => '8.4.1 NTS']] + Profiles::file(self::NEW, '../../Other::benchUp');
		$this->project->write('new.json', json_encode($newer));

		$text = $this->project->tally(['diff', 'old.json', 'new.json', '--top=1']);
		self::assertExitCode(0, $text);
		self::assertStringMatchesFormat(<<<'TEXT'
			MadeBench::benchUp → ../../Other::benchUp
			2.000K → 5.000K instructions (+150.0 %%), 4.000K → 10.00K cycles (+150.0 %%).
			What explains the change in instructions, the most first:

			   Δ Self  Δ Incl.  Δ Calls  Calls  Function  File
			  +3.000K  +3.050K        0      1  parse     src/made.php:2
			  and 3 more functions

			Page:    tmp/tally-profiles/______Other.benchUp-%x.diff.html

			The environment changed too, which moves the numbers: php: 8.4.1 NTS, was 8.2.0 NTS.
			TEXT, $text->stdout);

		$case = $this->project->tally(['diff', 'old.json', 'new.json', '--format=json', '--metric=cycles'])->json()['cases'][0];
		$functions = array_column($case['functions'], null, 'name');
		self::assertSame(['instructions' => 3000, 'cycles' => 6000], $case['total']['change']);
		self::assertEqualsCanonicalizing(['parse', 'main', 'gone', 'new\x1B[2J'], array_keys($functions));
		self::assertSame([null, -1], [$functions['gone']['new'], $functions['gone']['change']['calls']]);
		self::assertNull($functions['new\x1B[2J']['old']);
		self::assertFileExists($this->project->path($case['page']));
	}

	public function testResultsShowTheCasesThatMovedMostFirst(): void
	{
		foreach (['a' => [100, 100], 'b' => [200, 900]] as $directory => [$little, $much]) {
			$this->project->write('benchmarks/PairBench.php', <<<PHP
				<?php
				final class PairBench
				{
					public function benchLittle(): void { for (\$i = 0; \$i < $little; \$i++); }
					public function benchMuch(): void { for (\$i = 0; \$i < $much; \$i++); }
				}
				PHP);
			self::assertExitCode(0, $this->project->tally(['run', '--profile', "--output=$directory"]));
		}
		$diff = ['diff', 'a', 'b', '--format=json'];
		$ids = fn (string ...$more) => array_column($this->project->tally([...$diff, ...$more])->json()['cases'], 'id');
		self::assertSame(['PairBench::benchMuch', 'PairBench::benchLittle'], $ids());
		self::assertSame(['PairBench::benchLittle'], $ids('--filter=Little'));
		$this->assertRefused('No case has a profile in both old.json and b.', 'old.json', 'b');
		$this->assertRefused('a/tally-results.json is a results file. Name its directory instead.', 'a/tally-results.json', 'b');

		$results = json_decode($this->project->read('a/tally-results.json'), true);
		$results['cases']['PairBench::benchMuch']['profile']['stacks'] = [];
		$this->project->write('a/tally-results.json', json_encode($results));
		$damage = 'has a damaged profile: its stacks do not add up to its total';
		$this->assertRefused("In a, PairBench::benchMuch $damage.", 'a', 'b');
		unset($results['cases']['PairBench::benchMuch']['profile']);
		$this->project->write('a/tally-results.json', json_encode($results));
		self::assertSame("Only b has a profile of 1 more case.\n", $this->project->tally($diff)->stderr);
		unset($results['cases']['PairBench::benchLittle']['profile']);
		$this->project->write('a/tally-results.json', json_encode($results));
		$this->assertRefused('The results in a hold no profiles. "tally run --profile" keeps them.', 'a', 'b');
	}

	public function testRefusesWhatIsNoSoundProfile(): void
	{
		$sound = Profiles::file(self::OLD);
		$with = static fn (array $changes) => json_encode(array_replace_recursive($sound, $changes));
		$deep = array_map(static fn (int $depth) => [$depth ? $depth - 1 : null, "f$depth", 1], range(0, 501));
		$texts = [
			['is not a profile of "tally profile". Those end in .1.json, .2.json and so on', '<!DOCTYPE html>'],
			['is not a profile of "tally profile"', '{}'],
			['is cut short or damaged', substr($with([]), 0, -9)],
			['is damaged', $with(['id' => 7])],
			['has a profile that was written by a newer Tally', $with(['version' => 2])],
			['has a damaged profile: stack 1 is invalid', $with(['stacks' => [1 => [1]]])],
			['has a damaged profile: stack 2 is invalid', $with(['stacks' => [2 => [1 => 4]]])],
			['has a damaged profile: function 0 is invalid', $with(['functions' => [[2 => 1]]])],
			['has a damaged profile: function 1 is invalid', $with(['functions' => [1 => [5 => -1]]])],
			['has a damaged profile: function 1 is invalid', $with(['functions' => [1 => ['function', 'main', 0, 1]]])],
			['has a damaged profile: its functions do not add up to its total', $with(['total' => [2001]])],
			['has a profile with a stack deeper than the limit of 500', json_encode(Profiles::file($deep))],
			['has a profile with more stacks than the limit of 200000', $with(['stacks' => array_fill(0, 200_001, 0)])],
			['has an ID past the limit of 4096 bytes', $with(['id' => str_repeat('x', 4097)])],
			['is past the limit of 4000000 JSON values', '{"a":[' . str_repeat('0,', 4_000_000) . '0]}'],
			[
				'has a profile with names past the limit of 64 MiB',
				json_encode(['files' => [str_repeat('x', 1 << 20)]] + Profiles::file(array_slice($deep, 0, 65))),
			],
		];
		foreach ($texts as [$message, $text]) {
			$this->project->write('new.json', $text);
			$this->assertRefused("new.json $message.", 'old.json', 'new.json');
		}
		$this->project->write('new.json', $with(['native' => true]));
		$this->assertRefused(
			'new.json has C functions and old.json has PHP functions. Use --native for both, or for neither.',
			'old.json',
			'new.json',
		);
		$this->assertRefused('Cannot read none.json: No such file or directory.', 'old.json', 'none.json');
		self::assertDirectoryDoesNotExist($this->project->path('tmp'));
	}

	public function testFollowsNoLinkInPlaceOfThePage(): void
	{
		$this->project->write('precious', 'mine');
		symlink('precious', $this->project->path('MadeBench.benchUp.diff.html'));

		$message = './MadeBench.benchUp.diff.html is a link, so Tally does not write to it.';
		$this->assertRefused($message, 'old.json', 'old.json', '--output=.');
		self::assertSame('mine', $this->project->read('precious'));
	}

	private function assertRefused(string $message, string ...$arguments): void
	{
		$result = $this->project->tally(['diff', ...$arguments]);
		self::assertExitCode(2, $result);
		self::assertSame("$message\n", $result->stderr);
	}
}
