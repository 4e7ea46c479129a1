<?php declare(strict_types = 1);

namespace Tally\Attribute;

use Tally\Exception\InvalidSettingException;

/**
 * A part of an expected number, such as 0.05.
 *
 * @internal
 */
final class Share
{
	public static function check(string $name, float $share): void
	{
		if (!is_finite($share) || $share < 0) {
			throw new InvalidSettingException("$name must be 0 or more, such as 0.05 for ±5 %, not $share.");
		}
	}

	public static function describe(float $share): string
	{
		return '±' . round($share * 100, 4) . ' %';
	}
}
