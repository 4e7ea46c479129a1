<?php declare(strict_types = 1);

namespace Tally\Tests\PhpBench;

use PHPUnit\Framework\TestCase;
use Random\Engine\Mt19937;
use Random\Randomizer;
use Tally\Exception\InvalidSettingException;
use Tally\PhpBench\Docblock;

final class DocblockTest extends TestCase
{
	private const PIECES = [
		'@Revs', '@Groups', '(', ')', '{', '}', '"', ',', '=', "\n * ", ' ', '1', 'a', '::', '\\', "\r\n", '*',
	];

	public function testAnyStringsComeBackAsTheyWereWritten(): void
	{
		$random = new Randomizer(new Mt19937(3));
		for ($round = 0; $round < 300; $round++) {
			$names = [self::noise($random), self::noise($random)];
			$quoted = array_map(static fn (string $name): string => '"' . str_replace('"', '""', $name) . '"', $names);
			$tags = Docblock::tags("/**\r\n * @Groups({\n *   $quoted[0] ,$quoted[1]})\n * @Revs(7)*/");
			self::assertSame([$names, [7]], array_column($tags, 'values'));
		}
	}

	public function testNoiseIsReadOrRefusedByName(): void
	{
		$random = new Randomizer(new Mt19937(4));
		for ($round = 0; $round < 3000; $round++) {
			try {
				self::assertContains(Docblock::tags('/** @Groups(' . self::noise($random) . ') */')[0]->name, ['Groups']);
			} catch (InvalidSettingException $problem) {
				self::assertMatchesRegularExpression('~^@(Groups|Revs): ~', $problem->getMessage());
			}
		}
	}

	private static function noise(Randomizer $random): string
	{
		$piece = static fn (): string => self::PIECES[$random->getInt(0, count(self::PIECES) - 1)];

		return implode(array_map($piece, range(0, $random->getInt(0, 7))));
	}
}
