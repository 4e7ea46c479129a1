<?php declare(strict_types = 1);

namespace Tally\Attribute;

use Attribute;

/**
 * The instructions may grow in proportion to the size.
 */
#[Attribute(Attribute::TARGET_METHOD)]
final readonly class Linear extends Complexity
{
	public function __construct(string $size)
	{
		parent::__construct($size, 'n');
	}
}
