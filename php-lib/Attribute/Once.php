<?php declare(strict_types = 1);

namespace Tally\Attribute;

use Attribute;
use Tally\Exception\InvalidSettingException;

/**
 * Measures only cold calls: each of the runs is the first call in a process of its own.
 */
#[Attribute(Attribute::TARGET_CLASS | Attribute::TARGET_METHOD)]
final readonly class Once
{
	public function __construct(public int $runs = 1)
	{
		if ($runs < 1 || $runs > 100_000) {
			throw new InvalidSettingException("The number of runs must be from 1 to 100,000, not $runs.");
		}
	}
}
