<?php declare(strict_types = 1);

namespace Tally\Tests\History;

use PHPUnit\Framework\Attributes\DataProvider;
use PHPUnit\Framework\TestCase;
use ReflectionClass;
use Tally\Checksum\ClassCode;
use Tally\Checksum\PieceReader;
use Tally\Tests\Support\Project;

final class ChecksumTest extends TestCase
{
	private const FILE = 'tests/fixtures/history/VersionedBench.php';

	/**
	 * @return iterable<string, array{string, string, bool}>
	 */
	public static function edits(): iterable
	{
		$method = "\t#[DataProvider('sizes')]";
		$import = 'use Tally\DataSet;';
		yield 'numbers' => [$method, "#[\Tally\Attribute\Expected(instructions: '5K')] $method", false];
		yield 'numbers in a group' => ["('sizes')]", "('sizes'), Numbers('a', memory: '1B'),]", false];
		yield 'numbers on the class' => ['final class', "#[Numbers('a', method: 'benchSort')] final class", false];
		yield 'numbers in the provider' => ['[[2, 1]])', "[[2, 1]])->withExpectations(new Source(self::f('5K')))", false];
		yield 'their import' => [$import, "$import use Tally\Attribute\{Expected, Linear};", false];
		yield 'a preset and a tolerance' => [$method, "#[Attribute\Linear, Attribute\RelativeTolerance(0.1)] $method", false];
		yield 'comments' => [$method, "// a\n$method /* b */", false];
		yield 'a docblock' => [' * @Revs(2)', " * Sorts.\n * @return list<mixed>\n * @Revs( 2 )", false];
		yield 'indentation' => ["\t", '  ', false];
		yield 'line ends' => ["\n", "\r\n", false];
		yield 'another benchmark' => ['strrev(', 'strtolower(', false];
		yield 'its helper' => ["'other'", "'another'", false];
		yield 'a new benchmark' => ['use Doubling;', 'use Doubling; public $x; const Y = 1; function benchX() {}', false];
		yield 'an assertion' => ['@Revs(2)', '@Revs(2) @Assert("1 < 2")', false];
		yield 'the body' => ['sort($list)', 'rsort($list)', true];
		yield 'a space in a text' => ['two words', 'two  words', true];
		yield 'a hook' => ['$this->expected = 1', '$this->expected = 2', true];
		yield 'a new hook' => [$method, "#[Attribute\After] function clean() {} $method", true];
		yield 'the provider' => ['[[2, 1]]', '[[3, 1]]', true];
		yield 'a helper in the parent' => ['+ self::STEP', '- self::STEP', true];
		yield 'a constant' => ['STEP = 1', 'STEP = 2', true];
		yield 'a trait' => ['return twice(', 'return 1 + twice(', true];
		yield 'a function' => ['2 * $n', '3 * $n', true];
		yield 'a class beside it' => ['return 7', 'return 8', true];
		yield 'an import' => ['use ArrayObject as Bag', 'use ArrayIterator as Bag', true];
		yield 'an annotation' => ['@Revs(2)', '@Revs(3)', true];
		yield 'a hook that an annotation names' => ['usleep(0)', 'usleep(1)', true];
		yield 'strict types' => ['strict_types = 1', 'strict_types = 0', true];
	}

	#[DataProvider('edits')]
	public function testOnlyWhatTheBenchmarkReachesChangesIt(string $before, string $after, bool $changes): void
	{
		$code = file_get_contents(Project::checkout(self::FILE));

		self::assertStringContainsString($before, $code);
		self::assertSame($changes, self::checksum($code) !== self::checksum(str_replace($before, $after, $code)));
	}

	public function testComputedNameReachesEveryHelper(): void
	{
		$code = str_replace('sort($list)', '$this->$list()', file_get_contents(Project::checkout(self::FILE)));

		self::assertNotSame(self::checksum($code), self::checksum(str_replace("'other'", "'another'", $code)));
	}

	public function testNumbersInAClassThatIsDeclaredInABlock(): void
	{
		$code = str_replace('final class V', 'if (true) { final class V', file_get_contents(Project::checkout(self::FILE))) . '}';

		self::assertSame(self::checksum($code), self::checksum(str_replace("('sizes')]", "('sizes')] #[Numbers(['a'])]", $code)));
	}

	/**
	 * Another value would split every series that users have stored.
	 */
	public function testItIsTheSameInEveryVersionOfTallyAndPhp(): void
	{
		self::assertSame('ab7e164f735e35a8', self::checksum(file_get_contents(Project::checkout(self::FILE))));
	}

	private static function checksum(string $code): string
	{
		require_once Project::checkout(self::FILE);
		$pieces = (new PieceReader($code))->read();

		return (new ClassCode(new ReflectionClass('Versions\VersionedBench'), static fn (): array => $pieces))
			->checksum(['benchSort']);
	}
}
