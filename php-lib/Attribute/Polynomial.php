<?php declare(strict_types = 1);

namespace Tally\Attribute;

use Attribute;
use Tally\Exception\InvalidSettingException;

/**
 * The instructions may grow with the size to the power of $degree.
 */
#[Attribute(Attribute::TARGET_METHOD)]
final readonly class Polynomial extends Complexity
{
	public function __construct(string $size, public int $degree)
	{
		if ($degree < 1) {
			throw new InvalidSettingException("degree must be 1 or more, not $degree.");
		}
		parent::__construct($size, "n^$degree");
	}
}
