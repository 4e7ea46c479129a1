<?php declare(strict_types = 1);

namespace Tally\Attribute;

use Attribute;
use Tally\Exception\InvalidSettingException;

/**
 * Calls the benchmark this many times before the call that is counted.
 */
#[Attribute(Attribute::TARGET_CLASS | Attribute::TARGET_METHOD)]
final readonly class Warmup
{
	public function __construct(public int $calls)
	{
		if ($calls < 0) {
			throw new InvalidSettingException("The number of calls must be 0 or more, not $calls.");
		}
	}
}
