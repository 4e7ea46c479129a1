<?php declare(strict_types = 1);

namespace Tally\Exception;

use InvalidArgumentException;

/**
 * A value given to the configuration or to an attribute is out of range.
 */
final class InvalidSettingException extends InvalidArgumentException
{
}
