<?php declare(strict_types = 1);

namespace Tally\Tests\Complexity;

final class VerdictTest extends ComplexityTestCase
{
	public function testTheClassIsAnUpperBoundWhereverTheBaseIs(): void
	{
		$this->writeClass(
			self::looping('Linear', 'Linear("n")', [20 => 2150, 30 => 3400, 40 => 1, 10 => 1000]),
			self::looping('Strict', 'Linear("n"), RelativeTolerance(0.01)', [10 => 1000, 20 => 2150]),
		);

		$cases = $this->runClass(1, '--jobs=1', '--output=results');

		self::assertSame(
			['unchanged', 'slower', 'unchanged', 'unchanged', 'unchanged', 'slower'],
			array_column($cases, 'status'),
		);
		$base = $cases['Linear@10']['measured']['instructions'];
		self::assertSame(['instructions' => 3 * $base], $cases['Linear@30']['expected']);
		$again = $this->project->tally(['compare', 'results', '--format=json']);
		self::assertExitCode(1, $again);
		self::assertSame(array_column($cases, 'status'), array_column($again->json()['cases'], 'status'));
		$report = $this->project->tally(['compare', 'results'])->stdout;
		self::assertStringContainsString(
			"Allowed difference: instructions grow at most as O(n) from the smallest data set, ±10 % of each metric\n",
			$report,
		);
		self::assertMatchesRegularExpression('~benchLinear@30 +instructions .* ±10 %\n~', $report);
	}

	public function testEachFormulaAndSizeGivesItsGrowth(): void
	{
		$rounds = [4 => 10, 16 => 10];
		$growths = [
			'Constant("n")' => 1, 'Logarithmic("n")' => 2, 'Linearithmic("n")' => 8, 'Quadratic("n")' => 16,
			'Polynomial("n", degree: 3)' => 64, 'Exponential("n")' => 4096, 'Complexity("n * n + 0 * rounds", "sqrt(n)")' => 4,
		];
		$members = [];
		foreach (array_keys($growths) as $number => $attribute) {
			$members[] = self::looping("$number", $attribute, $rounds);
		}
		$this->writeClass(...$members, ...[self::method(
			'Paths',
			'Linear("a.rows[0] * a[\'b c\'].list * a.map.key * text * more * rest")',
			'$with = fn ($n) => ["rows" => [$n], "b c" => (object) ["list" => new \SplFixedArray($n)], '
				. '"map" => new \ArrayObject(["key" => range(1, $n)])]; '
				. 'yield 4 => [$with(1), "a", 0.5, null]; yield 16 => [$with(2), "abc", 2.5, null, null];',
			'$a, $text, $more, ...$rest',
			'range(1, 100);',
		), self::method('Default', 'Linear("n")', 'yield 4 => []; yield 16 => ["n" => 21];', '$n = 3', 'range(1, 100);')]);

		$cases = $this->runClass(0);

		foreach ([...array_values($growths), 'Paths' => 8 * 3 * 5 * 2, 'Default' => 7] as $name => $growth) {
			$base = $cases["$name@4"]['measured']['instructions'];
			self::assertSame($growth * $base, $cases["$name@16"]['expected']['instructions'], "$name");
		}
	}

	public function testHugeValuesDoNotOverflow(): void
	{
		$this->writeClass(
			self::looping('Power', 'Exponential("n")', [100_000 => 100, 100_001 => 300, 100_002 => 300, PHP_INT_MAX => 300]),
			self::looping('Factorial', 'Complexity("n", "factorial(n)")', [2000 => 10, 2001 => 100_000, 2002 => 100_000]),
		);

		$cases = $this->runClass(1);

		self::assertSame(
			['Power@100001', 'Factorial@2001'],
			array_keys(array_filter($cases, static fn (array $case): bool => $case['status'] !== 'unchanged')),
		);
		self::assertSame(9 * 10 ** 15, $cases['Power@' . PHP_INT_MAX]['expected']['instructions']);
	}

	public function testNoCasePassesWithoutItsBase(): void
	{
		$this->writeClass(self::method('It', 'Linear("n")', 'return [[5], [0.5], [9]];', body: '$n < 1 && throw new \Error();'));

		$cases = $this->runClass(1, '--jobs=1');

		self::assertSame(['not-measured', 'not-measured', 'not-measured'], array_column($cases, 'status'));
		self::assertSame('It is compared with App\ABench::benchIt@1, which was not measured.', $cases['It@0']['cause']);
	}

	public function testWithoutInstructionsItIsSkipped(): void
	{
		$this->writeClass(self::looping('It', 'Constant("n")', [1 => 1, 2 => 1000]));

		self::assertSame(['skipped', 'skipped'], array_column($this->runClass(0, '--metrics=memory'), 'status'));
	}

	public function testAFilterBringsTheBaseAlong(): void
	{
		$this->writeClass(
			self::looping('A', 'Linear("n")', [7 => 0, 8 => 0, 1 => 0]),
			self::looping('B', 'Linear("n")', [2 => 0, 7 => 0]),
			self::looping('C', 'Linear("n")', [7 => 0, 9 => 0]),
			self::looping('D', 'Linear("n")', [3 => 0, 4 => 0]),
		);

		$this->assertListed(preg_filter('~^~', 'App\ABench::bench', ['A@7', 'A@1', 'B@2', 'B@7', 'C@7']), '--filter=@7');
	}
}
