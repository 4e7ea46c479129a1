<?php declare(strict_types = 1);

namespace Tally\Tests\Limits;

use PHPUnit\Framework\Attributes\Group;

final class SuiteLimitsTest extends LimitsTestCase
{
	private const TWO_SIZES = 'return [[1], [2]];';

	public function testDataSetsOfOneProvider(): void
	{
		$this->writeProvider('for ($i = 0; $i < 100_000; $i++) yield [];');
		$this->assertCases(100_000);
		$this->writeProvider('while (true) yield [];');
		$this->assertNamesLimit('The data provider gave more data sets than the limit of 100,000.');
	}

	public function testLengthOfAnId(): void
	{
		$room = 4096 - strlen('App\ABench::benchIt@');
		$this->writeProvider("yield str_repeat('x', $room) => [];");
		$this->assertCases(1);
		$this->writeProvider("yield str_repeat('x', $room + 1) => [];");
		$this->assertNamesLimit("A case's ID is longer than the limit of 4096 bytes.");
	}

	public function testEndlessProvidersOfLongNames(): void
	{
		$this->writeProvider('for ($i = 0;; $i++) yield str_repeat("x", 1 << 20) . $i => [];');
		$this->assertNamesLimit('The data provider gave a name longer than the limit of 4096 bytes for an ID.');
		$this->writeProvider('for ($i = 0;; $i++) yield str_repeat("x", 4000) . $i => [];');
		$this->assertNamesLimit('The data provider gave names that together pass the limit of 128 MiB.');
	}

	public function testLengthAndNestingOfFormulasAndSizes(): void
	{
		$nested = static fn (int $levels): string => str_repeat('(', $levels) . 'n' . str_repeat(')', $levels);
		$write = fn (string $size, string $formula) => $this->writeProvider(
			self::TWO_SIZES,
			"#[\\Tally\\Attribute\\Complexity('$size', '$formula')]",
		);
		$write(str_pad($nested(32), 1000), str_pad($nested(32), 1000));
		$this->assertCases(2);

		$write(str_pad('n', 1001), $nested(33));
		$this->assertNamesLimit('size: It is longer than the limit of 1000 bytes.');
		$this->assertNamesLimit('formula: It is nested deeper than the limit of 32 levels.');

		$write('n' . str_repeat('.a', 1 << 20), $nested(1 << 20));
		$this->assertNamesLimit('formula: It is longer than the limit of 1000 bytes.');
	}

	public function testMistypedKeyAmongManyInManyDataSets(): void
	{
		$this->writeProvider(
			'$keys = array_flip(array_map(fn ($i) => "key$i", range(1, 50_000))); for ($i = 0; $i < 50_000; $i++) yield [$keys];',
			'#[\Tally\Attribute\Linear("n.kex12345")]',
		);
		$this->assertNamesLimit('the array has no key "kex12345". Did you mean "key12345"?');
	}

	#[Group('slow')]
	public function testLookupsOfASize(): void
	{
		[$this->mebibytes, $this->seconds] = [1536, 30];
		$attribute = '#[\Tally\Attribute\Linear("n' . str_repeat('+n', 499) . '")]';
		$this->writeProvider('for ($i = 1; $i <= 2000; $i++) yield [$i];', $attribute);
		$this->assertCases(2000);
		$this->writeProvider('for ($i = 1;; $i++) yield [$i];', $attribute);
		$this->assertNamesLimit('The paths of its size, times its data sets, pass the limit of 1,000,000.');
	}

	#[Group('slow')]
	public function testCasesOfASuite(): void
	{
		[$this->mebibytes, $this->seconds] = [1024, 30];
		foreach (range('A', 'J') as $letter) {
			$this->writeProvider('for ($i = 0; $i < 100_000; $i++) yield [];', class: "{$letter}Bench");
		}
		$this->assertCases(1_000_000);

		$this->writeBenchmark('KBench.php');
		$this->writeCode('LBench.php', 'sleep(1000);');
		$this->assertNamesLimit('The suite has more cases than the limit of 1000000.');
	}

	#[Group('slow')]
	public function testIdsOfASuiteTogether(): void
	{
		[$this->mebibytes, $this->seconds] = [1024, 30];
		$names = 'for ($i = 0; $i < 4096; $i++) yield str_pad("$i", 4096 - strlen("App\\\\ABench::benchIt@"), "x") => [];';
		foreach (range('A', 'H') as $letter) {
			$this->writeProvider($names, class: "{$letter}Bench");
		}
		$this->assertCases(8 * 4096);
		$this->writeBenchmark('KBench.php');
		$this->assertNamesLimit("The IDs of the suite's cases are together longer than the limit of 128 MiB.");
	}
}
