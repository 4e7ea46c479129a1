<?php declare(strict_types = 1);

namespace Tally\Tests\Accept;

use PhpToken;
use PHPUnit\Framework\Attributes\TestWith;
use Random\Engine\Mt19937;
use Random\Randomizer;

final class PropertyTest extends AcceptTestCase
{
	#[TestWith([1])]
	#[TestWith([2])]
	#[TestWith([3])]
	public function testAnyStyleChangesOnlyInAttributesAndImports(int $seed): void
	{
		$random = new Randomizer(new Mt19937($seed));
		$before = [];
		for ($number = 1; $number <= 300; $number++) {
			$before["N{$number}Bench.php"] = (new RandomFile($random))->write("N{$number}Bench");
		}

		$after = $this->acceptFiles($before);

		self::assertGreaterThan(250, count(array_diff_assoc($after, $before)));
		foreach ($before as $path => $code) {
			self::assertSame(self::theRest($code), self::theRest($after[$path]), "$code\n\n$after[$path]");
			self::assertSame(self::othersIn($code), self::othersIn($after[$path]), $path);
			self::assertSame(self::lineBreaks($code), self::lineBreaks($after[$path]), $path);
		}
	}

	/**
	 * @return list<string> the code and the comments outside attributes and imports, and the spaces within the code
	 */
	private static function theRest(string $code): array
	{
		$rest = [];
		$closer = null;
		$spaces = '';
		foreach (PhpToken::tokenize($code) as $token) {
			$closer ??= [T_ATTRIBUTE => ']', T_USE => ';'][$token->id] ?? null;
			if ($closer !== null) {
				$closer = $token->text === $closer ? null : $closer;
			} elseif ($token->is(T_WHITESPACE)) {
				$spaces = $token->text;
			} else {
				$mayHaveMoved = $token->is([T_COMMENT, T_DOC_COMMENT, T_FINAL, T_CLASS, T_PUBLIC, T_FUNCTION]);
				$rest[] = ($mayHaveMoved ? '' : $spaces) . rtrim($token->text);
				$spaces = '';
			}
		}

		return $rest;
	}

	/**
	 * @return list<string> the attributes and imports that are none of accept's business
	 */
	private static function othersIn(string $code): array
	{
		preg_match_all('~(?:DataProvider|Warmup)\b|\'sets\d\'|\'n\'|use (?:function |const )?(?:Ab|Zy)\S+~', $code, $found);

		return $found[0];
	}

	/**
	 * @return array<string>
	 */
	private static function lineBreaks(string $code): array
	{
		preg_match_all('~\r\n?|\n~', $code, $found);

		return array_unique($found[0]);
	}
}
