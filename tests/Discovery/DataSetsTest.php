<?php declare(strict_types = 1);

namespace Tally\Tests\Discovery;

final class DataSetsTest extends SuiteTestCase
{
	public function testEveryNameHasItsOwnCase(): void
	{
		$long = str_repeat('n', 500);
		$shown = [
			7 => '7', '10' => '10', '' => '', $long => $long, "\x80" => '\x80', '\x80' => '\x5Cx80', "a\nb\0" => 'a\x0Ab\x00',
			'/ @ \' " \\ $ | %41' => '/ @ \' " \\ $ | %41', 'žluť' => 'žluť',
		];
		$this->writeCode('ABench.php', 'class ABench {
			static function sets() { foreach (' . var_export(array_keys($shown), true) . ' as $i => $name) yield $name => [$i]; }
			#[DataProvider("sets")] function benchIt(int $i) { echo $i; }
		}');
		$ids = array_map(static fn (string $name): string => "App\\ABench::benchIt@$name", array_values($shown));

		$this->assertListed($ids);
		$cases = $this->runCases(0, '--show-output');
		self::assertSame($ids, array_keys($cases));
		self::assertSame(array_map(strval(...), array_keys($ids)), array_column($cases, 'output'));
	}

	public function testTheReproduceCommandWorksWhenPasted(): void
	{
		$this->writeCode('odd place/ABench.php', <<<'PHP'
			class ABench {
				static function sets() { return ["/ @ ' \" \\ \$HOME | %\n\x80" => [true], 'fine' => [false]]; }
				#[DataProvider('sets')] function benchIt(bool $fails) { $fails && throw new \Exception('no'); }
			}
			PHP);

		$report = $this->project->tally(['run', 'odd place']);
		self::assertSame(1, preg_match('~^Reproduce locally\n  (.*)$~m', $report->stdout, $found), $report->describe());
		$again = $this->project->run(['sh', '-c', "$found[1] --format=json"]);

		self::assertExitCode(1, $again);
		self::assertSame(['App\ABench::benchIt@/ @ \' " \ $HOME | %\x0A\x80'], array_column($again->json()['cases'], 'id'));
	}

	public function testArgumentsArriveUnchanged(): void
	{
		$this->writeCode('ABench.php', <<<'PHP'
			class ABench {
				static function odd() { yield 'x' => [fn () => 5, fopen('php://memory', 'r'), new \DateTime('@86400'), "\x80"]; }
				#[DataProvider('odd')]
				function benchOdd($f, $file, $date, $byte) { echo $f(), gettype($file), $date->format('d'), bin2hex($byte); }

				static function named() { yield DataSet::named('x', ['c' => 3, 'a' => 1]); }
				#[DataProvider('named')]
				function benchNamed($a, $b = 2, $c = 0) { echo $a, $b, $c; }
			}
			PHP);

		self::assertSame(['5resource0280', '123'], array_column($this->runCases(0, '--show-output'), 'output'));
	}

	public function testAProviderThatChangesItsNames(): void
	{
		$this->writeCode('ABench.php', <<<'PHP'
			class ABench {
				static function sets() { yield 'same' => []; yield (@mkdir(__DIR__ . '/called') ? 'first' : 'later') => []; }
				#[DataProvider('sets')] function benchIt() {}
			}
			PHP);

		$cases = $this->runCases(1);

		self::assertSame(['new', 'not-measured'], array_column($cases, 'status'));
		self::assertSame(
			'App\ABench::sets(): The data provider gave other names on its second call: "first" is missing. '
				. "It must give the same names every time.\nat ABench.php:2",
			$cases['App\ABench::benchIt@first']['cause'],
		);
	}

	public function testNumbersInAnySpellingAndNumbersWithoutADataSet(): void
	{
		$this->writeCode('ABench.php', <<<'PHP'
			class ABench {
				static function sets() { return [[], 'b' => []]; }
				#[DataProvider('sets')]
				#[ExpectedFor(0, '59k', '59 K', '10.5 kib'), ExpectedFor('b', '59_000', 59000, '10752'), ExpectedFor('gone', 1)]
				function benchIt() {}
			}
			PHP);

		$result = $this->project->tally(['run', '--format=json']);

		self::assertExitCode(0, $result);
		$numbers = ['instructions' => 59000, 'cycles' => 59000, 'memory' => 10752];
		self::assertSame([$numbers, $numbers], array_column($result->json()['cases'], 'expected'));
		self::assertSame(['App\ABench::benchIt@gone'], $result->json()['stale']);
	}
}
