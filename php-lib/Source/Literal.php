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
		$escaped = addcslashes($value, '"\\$');
		$spell = static fn (array $byte): string => match ($byte[0]) {
			"\n" => '\n',
			"\r" => '\r',
			"\t" => '\t',
			default => sprintf('\x%02X', ord(implode($byte))),
		};

		return '"' . ($isPrintable ? $escaped : preg_replace_callback('~[^ -\x7E]~', $spell, $escaped)) . '"';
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
