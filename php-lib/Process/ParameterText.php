<?php declare(strict_types = 1);

namespace Tally\Process;

use UnitEnum;

/**
 * How a value of #[Params] is written in an ID and in --params. Different values have different texts.
 *
 * @internal
 */
final class ParameterText
{
	private const WORDS = ['true' => true, 'false' => false, 'null' => null];

	/**
	 * @param bool $amongCases whether a bare word is the name of an enum's case
	 */
	public static function write(string|int|float|bool|UnitEnum|null $value, bool $amongCases = false): string
	{
		if (is_string($value)) {
			$isClear = !$amongCases && $value !== '' && strpbrk($value, ",'=") === false && self::read($value) === $value;

			return $isClear ? $value : "'" . str_replace("'", "''", $value) . "'";
		}
		if (is_float($value)) {
			// The fewest digits that give the same number, whatever php.ini says.
			$digits = sprintf('%.*H', -1, $value);

			return strpbrk($digits, '.EN') === false ? "$digits.0" : $digits;
		}

		return $value instanceof UnitEnum ? $value->name : (string) json_encode($value);
	}

	/**
	 * @param class-string|null $enum
	 */
	public static function read(string $text, ?string $enum = null): string|int|float|bool|UnitEnum|null
	{
		/** @var scalar|UnitEnum|null */
		return match (true) {
			self::isQuoted($text) => str_replace("''", "'", substr($text, 1, -1)),
			is_numeric($text) && trim($text) === $text => +$text,
			array_key_exists($text, self::WORDS) && ($enum === null || !defined("$enum::$text")) => self::WORDS[$text],
			default => $enum === null ? $text : constant("$enum::$text"),
		};
	}

	public static function isQuoted(string $text): bool
	{
		return strlen($text) > 1 && $text[0] === "'" && $text[-1] === "'";
	}

	/**
	 * @return array{string, string|null} the first text of a list, and what follows its comma if it has one
	 */
	public static function takeFirst(string $list): array
	{
		$length = strcspn($list, ',');
		// A quote within the quotes is doubled, so a comma after an odd number of them is a part of the text.
		while (str_starts_with($list, "'") && $length < strlen($list) && substr_count($list, "'", 0, $length) % 2 === 1) {
			$length += 1 + strcspn($list, ',', $length + 1);
		}

		return [substr($list, 0, $length), $length < strlen($list) ? substr($list, $length + 1) : null];
	}
}
