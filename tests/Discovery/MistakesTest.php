<?php declare(strict_types = 1);

namespace Tally\Tests\Discovery;

/**
 * One command names all mistakes, so each test plants many.
 */
final class MistakesTest extends SuiteTestCase
{
	public function testMethods(): void
	{
		$this->assertMistakes([
			'private function benchIt() {}' => 'benchIt(): A benchmark must be public. If this is a helper, rename it.',
			'static function benchIt() {}' => 'benchIt(): A benchmark cannot be static. If this is a helper, rename it.',
			'function benchIt() { yield; }' => 'benchIt(): A benchmark cannot be a generator: calling one runs none of its code.',
			'function benchIt(Meter $m) {}' => 'benchIt(): Take the Tally\Meter in the constructor, not as $m.',
			'function benchIt(Meter|int $m = 1) {}' => 'benchIt(): Take the Tally\Meter in the constructor, not as $m.',
			'function benchIt(int $n) {}' => 'benchIt(): It needs 1 argument, but benchIt() has no #[DataProvider].',
			'function __construct(int $n) {}' => '__construct(): The parameter $n must be a Tally\Meter or a '
				. 'Tally\ScratchDirectory. Tally gives nothing else.',
			'#[Before] function benchIt() {}' => 'benchIt(): A benchmark cannot be a hook too. If this is a hook, rename it.',
			'#[After] static function end() {}' => 'end(): A hook cannot be static or a generator.',
			'#[Before] function __construct() {}'
				=> '__construct(): PHP calls this method itself, so as a hook it would run twice.',
		]);
	}

	public function testAttributes(): void
	{
		$this->project->write('vendor/autoload.php', '<?php namespace PHPUnit\Framework\Attributes; class Before {}');

		$this->assertMistakes([
			'#[Warmup(-1)] function benchIt() {}' => 'benchIt(): #[Warmup]: The number of calls must be 0 or more, not -1.',
			'#[Warmup] function benchIt() {}' => 'benchIt(): #[Warmup]: Too few arguments, 0 passed and exactly 1 expected',
			'#[Warmup(1)] function sort() {}' => 'sort(): #[Warmup] belongs on a benchmark, whose name starts with "bench".',
			'#[\Tally\Attribute\Warmpu] function benchIt() {}'
				=> 'benchIt(): Tally has no attribute #[Warmpu]. Did you mean "Warmup"?',
			'#[\After] function end() {}'
				=> 'end(): #[After] means After here, which does not exist. Add "use Tally\Attribute\After;".',
			'#[\PHPUnit\Framework\Attributes\Before] function begin() {}' => 'begin(): #[Before] means '
				. 'PHPUnit\Framework\Attributes\Before here, which Tally does not read. Add "use Tally\Attribute\Before;".',
			'#[Expected(cycle: 1)] function benchIt() {}' => 'benchIt(): #[Expected]: Unknown named parameter $cycle',
			'#[Expected(1), Expected(2)] function benchIt() {}' => 'benchIt(): The benchmark has two sets of numbers.',
			'#[ExpectedFor("a", 1)] function benchIt() {}'
				=> 'benchIt(): #[ExpectedFor] needs a #[DataProvider]. Without one, use #[Expected].',
			'#[Expected("59,00K")] function benchIt() {}'
				=> 'benchIt: instructions: "59,00K" is ambiguous. Write "59.00K" if that is what it means.',
			'#[Expected(memory: "10KB")] function benchIt() {}'
				=> 'benchIt: memory: "10KB" is ambiguous. Write "10KiB" if that is what it means.',
		]);
	}

	public function testProviders(): void
	{
		$with = static fn (string $body): string
			=> "#[DataProvider('sets')] function benchIt(\$n) {} static function sets() { $body }";

		$this->assertMistakes([
			$with('yield from [[1]]; yield from [[2]];')
				=> 'sets(): The data provider gave the name "0" twice. Each "yield from" of a list starts at 0 again.',
			$with('yield "a" => [1]; yield DataSet::named("a", [2]);') => 'sets(): The data provider gave the name "a" twice.',
			$with('yield 1.5 => [1];') => 'sets(): The data provider gave a key of type float. A name is a string or an int.',
			$with('return [];') => 'sets(): The data provider gave no data set.',
			$with('') => 'sets(): The data provider returned null. It must return an iterable.',
			$with('yield [1]; throw new \Exception("no");') => 'sets(): The data provider threw Exception: no (line 2)',
			$with('yield "a" => 1;')
				=> 'sets(): The data provider gave int as the data set "a". Give an array of arguments, like [$value].',
			$with('yield "a" => [];') => 'benchIt(): It needs 1 argument, but the data set "a" of benchIt() has 0.',
			$with('yield "a" => ["m" => 1];')
				=> 'benchIt(): The data set "a" has the key "m", which fits no parameter. Name them all, or give a list.',
			'#[DataProvider("sets")] function benchIt() {} function sets() {}'
				=> 'sets(): The data provider must be public and static, and need no arguments.',
			'#[DataProvider("set")] function benchIt() {} static function sets() {}'
				=> 'benchIt(): The data provider App\KBench::set() does not exist. Did you mean "sets"?',
		]);
	}

	/**
	 * @param array<string, string> $mistakes the message for each body of a class
	 */
	private function assertMistakes(array $mistakes): void
	{
		$lines = [];
		foreach ($mistakes as $body => $message) {
			$class = chr(ord('A') + count($lines)) . 'Bench';
			$this->writeCode("$class.php", "class $class {\n$body\n}");
			$lines[] = "$class.php:2: App\\$class::$message";
		}
		$this->assertRefused(implode("\n", $lines), 'run');
	}
}
