<?php declare(strict_types = 1);

namespace Tally\Attribute;

use Attribute;

/**
 * Runs the method before every call of every benchmark of the class, not measured.
 */
#[Attribute(Attribute::TARGET_METHOD)]
final readonly class BeforeCall
{
}
