<?php declare(strict_types = 1);

namespace Tally\Attribute;

use Attribute;

/**
 * Runs the method after every case of the class, also one that throws, not counted.
 */
#[Attribute(Attribute::TARGET_METHOD)]
final readonly class After
{
}
