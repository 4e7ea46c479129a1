<?php declare(strict_types = 1);

namespace Tally\Attribute;

use Attribute;
use Tally\Exception\InvalidSettingException;

/**
 * Keeps the benchmark from running. Reports show the reason, and its expected numbers stay.
 */
#[Attribute(Attribute::TARGET_CLASS | Attribute::TARGET_METHOD)]
final readonly class Skip
{
	public function __construct(public string $reason)
	{
		if (trim($reason) === '') {
			throw new InvalidSettingException('The reason cannot be empty.');
		}
	}
}
