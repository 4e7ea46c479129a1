<?php declare(strict_types = 1);

namespace Tally\Load;

use RuntimeException;

/**
 * A failure whose message is safe to send.
 *
 * @internal
 */
final class DatabaseException extends RuntimeException
{
}
