<?php declare(strict_types = 1);

namespace Tally\Attribute;

use Attribute;

/**
 * The instructions may grow with the logarithm of the size.
 */
#[Attribute(Attribute::TARGET_METHOD)]
final readonly class Logarithmic extends Complexity
{
	public function __construct(string $size)
	{
		parent::__construct($size, 'log(n)');
	}
}
