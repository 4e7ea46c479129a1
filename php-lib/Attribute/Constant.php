<?php declare(strict_types = 1);

namespace Tally\Attribute;

use Attribute;

/**
 * The instructions may not grow with the size.
 */
#[Attribute(Attribute::TARGET_METHOD)]
final readonly class Constant extends Complexity
{
	public function __construct(string $size)
	{
		parent::__construct($size, '1');
	}
}
