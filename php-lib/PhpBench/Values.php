<?php declare(strict_types = 1);

namespace Tally\PhpBench;

use Tally\Exception\InvalidSettingException;

/**
 * Checks the types of what users write in attributes, annotations and phpbench.json.
 *
 * @internal
 */
final class Values
{
	public static function text(mixed $value): string
	{
		return is_string($value) ? $value : self::refuse('a string', $value);
	}

	/**
	 * @return list<string>
	 */
	public static function texts(mixed $value): array
	{
		return array_map(self::text(...), is_array($value) ? array_values($value) : [$value]);
	}

	public static function scalar(mixed $value): string
	{
		return is_scalar($value) || $value === null ? (string) $value : self::refuse('a string or a number', $value);
	}

	public static function flag(mixed $value): bool
	{
		return is_bool($value) ? $value : self::refuse('true or false', $value);
	}

	public static function number(mixed $value): float
	{
		return is_numeric($value) && $value >= 0 && $value <= 1e12 ? (float) $value : self::refuse('a number from 0', $value);
	}

	/**
	 * @return non-empty-list<int>
	 */
	public static function counts(mixed $value, int $least): array
	{
		$counts = [];
		foreach (is_array($value) && $value !== [] ? $value : [$value] as $count) {
			$isCount = is_numeric($count) && $count >= $least && $count <= 1e12 && floor((float) $count) === (float) $count;
			$counts[] = $isCount ? (int) $count : self::refuse("a whole number from $least", $count);
		}

		return array_values(array_unique($counts));
	}

	/**
	 * @return array<string, mixed>
	 */
	public static function map(mixed $value): array
	{
		$map = is_array($value) ? array_filter($value, is_string(...), ARRAY_FILTER_USE_KEY) : null;

		return $map !== null && $map === $value ? $map : self::refuse('names with values', $value);
	}

	public static function regex(string $pattern): string
	{
		return @preg_match($pattern, '') === false ? self::refuse('a regular expression', $pattern) : $pattern;
	}

	private static function refuse(string $wanted, mixed $value): never
	{
		$given = is_scalar($value) ? var_export($value, true) : get_debug_type($value);

		throw new InvalidSettingException("It takes $wanted, not $given.");
	}
}
