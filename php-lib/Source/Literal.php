<?php declare(strict_types = 1);

namespace Tally\Source;

/**
 * Between values and the code for them.
 *
 * @internal
 */
final class Literal
{
	/**
	 * Stays on one line, and holds nothing that an editor would hide or repair.
	 */
	public static function write(string $value, string $quote): string
	{
		$isPrintable = preg_match('~^[^\p{C}\p{Zl}\p{Zp}]*+$~uD', $value) === 1;
		if ($isPrintable && $quote === "'") {
			return "'" . addcslashes($value, "'\\") . "'";
		}
		$spellings = ["\n" => '\n', "\r" => '\r', "\t" => '\t'];
		foreach ($isPrintable ? [] : [...range(0, 0x1F), ...range(0x7F, 0xFF)] as $byte) {
			$spellings[chr($byte)] ??= sprintf('\x%02X', $byte);
		}

		return '"' . strtr(addcslashes($value, '"\\$'), $spellings) . '"';
	}

	/**
	 * @param string $literal from Argument::$literal, so that evaluating it runs nothing
	 */
	public static function read(string $literal): ?string
	{
		if ($literal[0] === "'" && !str_contains($literal, '\\')) {
			return substr($literal, 1, -1);
		}
		$value = eval("return $literal;");

		return is_scalar($value) ? (string) $value : null;
	}
}
