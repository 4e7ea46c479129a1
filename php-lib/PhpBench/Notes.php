<?php declare(strict_types = 1);

namespace Tally\PhpBench;

use Tally\Process\Channel;

/**
 * Tells the orchestrator what Tally cannot honour, each thing once.
 *
 * @internal
 */
final class Notes
{
	/** @var array<string, true> */
	private static array $sent = [];

	public static function add(string $note): void
	{
		if (!isset(self::$sent[$note])) {
			self::$sent[$note] = true;
			Channel::postpone('note', ['message' => $note]);
		}
	}
}
