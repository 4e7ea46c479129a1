<?php declare(strict_types = 1);

namespace Tally\Attribute;

use Attribute;

/**
 * Runs the method before every case of the class, not counted.
 */
#[Attribute(Attribute::TARGET_METHOD)]
final readonly class Before
{
}
