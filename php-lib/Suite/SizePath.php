<?php declare(strict_types = 1);

namespace Tally\Suite;

use ArrayAccess;
use Countable;

/**
 * Looks up one path of a size expression in the arguments of a data set.
 *
 * @internal
 */
final class SizePath
{
	/**
	 * @param non-empty-list<string> $path a parameter's name, then keys
	 * @param array<string, mixed> $arguments
	 * @return array{value: int|float}|array{problem: string} a problem continues 'In the data set "…", '
	 */
	public static function follow(array $path, array $arguments): array
	{
		$value = $arguments;
		foreach ($path as $name) {
			$key = (string) (int) $name === $name ? (int) $name : $name;
			$members = is_object($value) ? get_object_vars($value) : $value;
			if (is_array($members) && array_key_exists($key, $members)) {
				$value = $members[$key];
			} elseif ($value instanceof ArrayAccess && $value->offsetExists($key)) {
				$value = $value[$key];
			} else {
				$kind = is_object($value) ? 'public property' : 'key';
				$hint = is_array($members) && is_string($key)
					? Wording::suggest($key, array_filter(array_keys($members), is_string(...)))
					: '';

				return ['problem' => 'the ' . get_debug_type($value) . " has no $kind \"$key\".$hint"];
			}
		}

		return self::sizeOf($value);
	}

	/**
	 * @return array{value: int|float}|array{problem: string}
	 */
	private static function sizeOf(mixed $value): array
	{
		return match (true) {
			is_array($value), $value instanceof Countable => ['value' => count($value)],
			is_int($value), is_float($value) && is_finite($value) => ['value' => $value],
			is_float($value) => ['problem' => 'it is not a finite number.'],
			is_numeric($value) => ['problem' => 'it is a numeric string, whose size could be its value or its length.'],
			is_string($value) => ['value' => strlen($value)],
			default => ['problem' => 'it is ' . get_debug_type($value) . ', not a number, an array, a Countable or a string.'],
		};
	}
}
