<?php declare(strict_types = 1);

namespace Tally\Attribute;

use Attribute;

/**
 * The instructions may double each time the size grows by one.
 */
#[Attribute(Attribute::TARGET_METHOD)]
final readonly class Exponential extends Complexity
{
	public function __construct(string $size)
	{
		parent::__construct($size, '2^n');
	}
}
