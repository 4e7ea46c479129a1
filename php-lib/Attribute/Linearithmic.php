<?php declare(strict_types = 1);

namespace Tally\Attribute;

use Attribute;

/**
 * The instructions may grow as those of a good sort do.
 */
#[Attribute(Attribute::TARGET_METHOD)]
final readonly class Linearithmic extends Complexity
{
	public function __construct(string $size)
	{
		parent::__construct($size, 'n * log(n)');
	}
}
