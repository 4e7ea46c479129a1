<?php declare(strict_types = 1);

namespace Tally\Tests\Attributes;

use PHPUnit\Framework\Attributes\Group;
use Random\Engine\Mt19937;
use Random\Randomizer;

final class ParamsTest extends AttributesTestCase
{
	private const SUITE = <<<'PHP'
		enum Order: string { case Sorted = 's'; case Random = 'r'; }
		class ABench {
			#[Before] function prepare(Order $order = Order::Sorted, string $text = '-') { note("$order->name $text"); }
			#[Params(n: [10, 100], order: [Order::Sorted, Order::Random])] function benchSort(int $n) { note("sort $n"); }
			static function texts() { return ['a,b' => ['x'], 'named' => ['text' => 'y']]; }
			#[Params(len: [10]), DataProvider('texts')] function benchText(?float $len, string $text) { note("text $len $text"); }
		}
		PHP;

	public function testValuesAreCrossedAndPassedByName(): void
	{
		$this->writeSuite(self::SUITE);
		$this->assertCases([
			'benchSort@n=10,order=Sorted', 'benchSort@n=10,order=Random', 'benchSort@n=100,order=Sorted',
			'benchSort@n=100,order=Random', 'benchText@len=10,a,b', 'benchText@len=10,named',
		]);
		$this->assertCases(['benchSort@n=10,order=Sorted', 'benchSort@n=10,order=Random'], '--filter=n=10');
		self::assertSame(
			['Sorted -', 'sort 100', 'Random -', 'sort 100', 'Sorted x', 'text 10 x', 'Sorted y', 'text 10 y'],
			$this->logOf('time', '--verify', '--filter=n=100', '--filter=Text'),
		);
	}

	public function testReplacedValuesAreReadAsTheirType(): void
	{
		$this->writeSuite(self::SUITE);
		$this->assertCases(
			['benchSort@n=7,order=Random', 'benchText@len=1.5,named', 'benchText@len=null,named'],
			...['--params=n=7', '--params=order=r', '--params=len=1.5', '--params=len=null', '--filter=Sort', '--filter=named'],
		);
		$this->assertCases(['benchText@len=10,named'], '--params=n=many', '--filter=named');
		$unfit = '--params does not fit App\ABench::benchSort:';
		$refusals = [
			'n=1.5' => "$unfit \"1.5\" cannot be read as int.",
			'order=Randon' => "$unfit \"Randon\" cannot be read as App\\Order. Did you mean \"Random\"?",
			'n=1,01' => "$unfit \"n\" has the value 1 twice.",
			'ordr=r' => '--params names "ordr", which is in the #[Params] of no benchmark. Did you mean "order"?',
			'n' => '--params takes a name and its values, like --params=n=10,20, not "n".',
			'n=' . implode(',', range(0, 5000)) => "$unfit The values make more cases than the limit of 10,000.",
		];
		foreach ($refusals as $params => $message) {
			$this->assertRefused($message, 'list', "--params=$params");
		}
		foreach (['--accept', '--output'] as $option) {
			$this->assertRefused(
				"--params does not go with $option: its cases are not those of the suite.",
				...['run', '--params=n=1', $option === '--output' ? '--output=kept' : $option],
			);
		}
	}

	public function testEveryValueArrivesAsItIsWritten(): void
	{
		$random = new Randomizer(new Mt19937(7));
		$pieces = ["'", "'", ',', '=', ' ', '1', '.', 'e', '-', 'null', 'true', 'v', '\\', "\xFF", "\0", '%', "\n"];
		$values = [null, true, false, 0, PHP_INT_MIN, 1.0, -0.0, 0.1 + 0.2, 1e25, 5e-324, '', '0', 'null', '1e999'];
		while (count($values) < 50) {
			$text = implode(array_slice($random->shuffleArray($pieces), 0, $random->getInt(1, 5)));
			$values = in_array($text, $values, true) ? $values : [...$values, $text];
		}
		$list = var_export($values, true);
		$this->writeSuite("class ABench {
			#[Params(v: $list, w: [\"',\"])] function benchIt(\$w, \$v) { note(bin2hex(serialize([\$v, \$w]))); }
		}");
		self::assertSame(
			array_map(static fn (mixed $value): string => bin2hex(serialize([$value, "',"])), $values),
			$this->logOf('time', '--verify'),
		);
	}

	public function testMistakes(): void
	{
		$this->writeSuite(<<<'PHP'
			class ABench {
				#[Params([1])] function benchA() {}
				#[Params(n: [])] function benchB($n) {}
				#[Params(n: [[1]])] function benchC($n) {}
				#[Params(sise: [1])] function benchD($size) {}
				#[Params(n: [1])] function benchE($n, $m) {}
				#[Params(n: [1, 2], m: [1, 2]), Linear('n')] function benchF($n, $m) {}
				#[Once, Warmup(1)] function benchG() {}
				#[Skip(' ')] function benchH() {}
				#[BeforeCall] function benchI() {}
			}
			PHP);
		$problems = [
			'A' => '#[Params]: Give each list of values under the name of its parameter, like n: [10, 1000].',
			'B' => '#[Params]: "n" needs a list of one value or more, like n: [10, 1000].',
			'C' => '#[Params]: A value of "n" is array, not a scalar, an enum\'s case or null. A #[DataProvider] can give it.',
			'D' => '#[Params]: Neither the benchmark nor a hook has a parameter $sise. Did you mean "size"?',
			'E' => 'Nothing gives $m a value. With #[Params], arguments go by name, and there is only $n.',
			'F' => '#[Linear] compares cases that differ in size alone, but "m" varies too. Write a benchmark for each value.',
			'G' => '#[Once] and #[Warmup] contradict each other. Keep one.',
			'H' => '#[Skip]: The reason cannot be empty.',
			'I' => 'A benchmark cannot be a hook too. If this is a hook, rename it.',
		];
		$lines = [];
		foreach ($problems as $letter => $problem) {
			$lines[] = 'ABench.php:' . (count($lines) + 2) . ": App\\ABench::bench$letter(): $problem";
		}
		$this->assertRefused(implode("\n", $lines), 'list');
	}

	#[Group('slow')]
	public function testNumbersBelongToTheDeclaredValues(): void
	{
		$this->writeSuite(<<<'PHP'
			class ABench {
				#[Params(n: [100, 200])]
				#[ExpectedFor('n=5', instructions: 1)]
				function benchLoop(int $n) { while ($n--); }

				#[Params(size: [50, 200]), Linear('size')]
				function benchSquare(int $size) { for ($i = min($size, 2000) ** ($size > 200 ? 2 : 1); $i--;); }
			}
			PHP);
		self::assertExitCode(0, $this->project->tally(['run', '--accept']));
		preg_match_all("~ExpectedFor\('([^']*)'~", $this->project->read('ABench.php'), $names);
		self::assertSame(['n=100', 'n=200'], $names[1]);
		$declared = $this->runCases(0, '--strict');

		$report = $this->project->tally(['run', '--format=json', '--params=n=200,7', '--params=size=50,400'])->json();
		self::assertSame(['unchanged', 'new', 'unchanged', 'slower'], array_column($report['cases'], 'status'));
		self::assertSame($declared['App\ABench::benchLoop@n=200']['measured'], $report['cases'][0]['measured']);
		self::assertSame([[], null, null], [$report['stale'], $report['accept'], $report['patch']]);
		self::assertStringContainsString(
			"run --params='size=50,400' --filter='App\\ABench::benchSquare@size=400'",
			$this->project->tally(['run', '--filter=Square', '--params=size=50,400'])->stdout,
		);
	}
}
