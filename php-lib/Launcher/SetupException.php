<?php declare(strict_types = 1);

namespace Tally\Launcher;

use RuntimeException;

/**
 * Tally cannot start. The message says why, and what to do next.
 *
 * @internal
 */
final class SetupException extends RuntimeException
{
}
