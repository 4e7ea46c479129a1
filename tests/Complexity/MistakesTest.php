<?php declare(strict_types = 1);

namespace Tally\Tests\Complexity;

final class MistakesTest extends ComplexityTestCase
{
	private const TWO_SIZES = 'return ["a" => [1], "b" => [2]];';

	public function testBothExpressionsAreChecked(): void
	{
		$this->writeClass(self::method('It', 'Complexity("input.numbers", "n * lg(n)")', self::TWO_SIZES, '$numbers'));

		$this->assertRefused(<<<'TEXT'
			ABench.php:1: App\ABench::benchIt(): #[Complexity] formula: Unknown function "lg". Did you mean "log"?
			  n * lg(n)
			      ^^
			ABench.php:1: App\ABench::benchIt(): #[Complexity] size: Unknown variable "input". The variables are "numbers".
			  input.numbers
			  ^^^^^
			TEXT, 'list');
	}

	public function testSizes(): void
	{
		$of = static fn (string $value): string => "return ['a' => [$value]];";
		$in = '#[Complexity] size: In the data set "a",';

		$this->assertMistakes([
			['Linear("2 * n.item")', $of('["items" => 1]'),
				"$in the array has no key \"item\". Did you mean \"items\"?\n  2 * n.item\n      ^^^^^^"],
			['Linear("n[0]")', $of('5'), "$in the int has no key \"0\".\n  n[0]\n  ^^^^"],
			['Linear("n.code")', $of('new \Error()'), "$in the Error has no public property \"code\".\n  n.code\n  ^^^^^^"],
			['Linear("n")', $of('null'), "$in it is null, not a number, an array, a Countable or a string.\n  n\n  ^"],
			['Linear("n")', $of('"10"'), "$in it is a numeric string, whose size could be its value or its length.\n  n\n  ^"],
			['Linear("n")', $of('NAN'), "$in it is not a finite number.\n  n\n  ^"],
			['Linear("1/n")', $of('0'), "$in it is not a finite number.\n  1/n\n  ^^^"],
			['Linear("n")', $of('-2'), "$in it is -2. It must be 0 or more.\n  n\n  ^"],
			['Linear("n")', 'return [[3], [[1, 2, 3]]];',
				'#[Complexity] size: It needs at least two data sets of different sizes, but the only size is 3.'],
		]);
	}

	public function testFormulas(): void
	{
		$at = static fn (string $name, int $size, string $outcome): string => '#[Complexity] formula: '
			. "In the data set \"$name\", n is $size and the formula $outcome. It must be above 0 at every size.\n";

		$this->assertMistakes([
			['Logarithmic("n")', self::TWO_SIZES, $at('a', 1, 'is 0') . "  log(n)\n  ^^^^^^"],
			['Complexity("n", "1.5-n")', self::TWO_SIZES, $at('b', 2, 'is below 0') . "  1.5-n\n  ^^^^^"],
			['Complexity("n", "1/(2-n)")', self::TWO_SIZES, $at('b', 2, 'cannot be computed') . "  1/(2-n)\n  ^^^^^^^"],
			['Complexity("n", "n.a")', self::TWO_SIZES,
				"#[Complexity] formula: Unexpected \".\". Expected an operator.\n  n.a\n   ^"],
			['Polynomial("n", 0)', self::TWO_SIZES, '#[Polynomial]: degree must be 1 or more, not 0.'],
		]);
	}

	public function testAClassStandsAlone(): void
	{
		$this->assertMistakes([
			['Linear("n"), Constant("n")', self::TWO_SIZES, '#[Linear] and #[Constant] contradict each other. Keep one.'],
			['Linear("n"), ExpectedFor("a", 1)', self::TWO_SIZES,
				'#[Linear] and #[ExpectedFor] contradict each other. Keep one.'],
		]);
	}

	public function testNumbersKeptElsewhereContradictItToo(): void
	{
		$this->writeCode('ABench.php', <<<'PHP'
			use Tally\{Attribute\Linear, Expectation\ExpectationSource}; #[ExpectedFor('a', 1, method: 'benchA')] class ABench {
				#[DataProvider('sets'), Linear('n')] function benchA($n) {}
				#[DataProvider('sets'), Linear('n')] function benchB($n) {}
				static function sets() {
					yield DataSet::named('a', [1])->withExpectations(new class implements ExpectationSource {
						function read(): null { return null; }
						function file(): string { return __FILE__; }
						function edits(string $code, $measured): array { return []; }
						function location(): never { throw new \Error(); }
					});
				}
			}
			PHP);

		$this->assertRefused(implode("\n", [
			'ABench.php:2: App\ABench::benchA(): #[Linear] and #[ExpectedFor] contradict each other. Keep one.',
			'ABench.php:3: App\ABench::benchB(): #[Linear] and the expectations of the data set "a" contradict each other. '
				. 'Keep one.',
		]), 'list');
	}

	public function testAClassNeedsAProvider(): void
	{
		$this->writeClass('#[Linear("n")] function benchIt($n = 1) {}');

		$this->assertRefused(
			'ABench.php:1: App\ABench::benchIt(): '
				. '#[Linear] needs a #[DataProvider] with at least two data sets of different sizes.',
			'list',
		);
	}

	/**
	 * @param list<array{string, string, string}> $mistakes a method's attributes, its provider's body and the message
	 */
	private function assertMistakes(array $mistakes): void
	{
		$members = $lines = [];
		foreach ($mistakes as $number => [$attributes, $provider, $message]) {
			$members[] = self::method("$number", $attributes, $provider);
			$lines[] = "ABench.php:1: App\\ABench::bench$number(): $message";
		}
		$this->writeClass(...$members);
		$this->assertRefused(implode("\n", $lines), 'list');
	}
}
