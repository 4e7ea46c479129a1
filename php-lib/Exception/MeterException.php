<?php declare(strict_types = 1);

namespace Tally\Exception;

use LogicException;

/**
 * The meter was used in a way that has no meaning.
 */
final class MeterException extends LogicException
{
}
