<?php declare(strict_types = 1);

namespace Tally\Expectation;

use RuntimeException;

/**
 * The expected numbers of a case cannot be read or rewritten. The user sees the message.
 */
class ExpectationException extends RuntimeException
{
}
