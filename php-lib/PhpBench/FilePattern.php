<?php declare(strict_types = 1);

namespace Tally\PhpBench;

/**
 * "runner.file_pattern" is a glob with braces, or a regular expression between delimiters.
 *
 * @internal
 */
final class FilePattern
{
	public static function toRegex(string $pattern): string
	{
		if (preg_match('~^([/#\~%!@]).+\1[imsxuADU]*$~sD', $pattern) === 1) {
			return Values::regex($pattern);
		}
		$regex = '';
		$depth = 0;
		foreach (str_split($pattern) as $byte) {
			$depth += ['{' => 1, '}' => -1][$byte] ?? 0;
			$regex .= match ($byte) {
				'*' => '.*',
				'?' => '.',
				'{' => '(',
				'}' => ')',
				',' => $depth > 0 ? '|' : ',',
				'[', ']', '-' => $byte,
				default => preg_quote($byte, '~'),
			};
		}

		return Values::regex("~^$regex$~D");
	}
}
