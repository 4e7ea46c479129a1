<?php declare(strict_types = 1);

namespace Tally\Tests\Load;

use Tally\Tests\Support\Run;

/**
 * The generator of a running "tally load", as the kernel describes it.
 */
final class GeneratorProcess
{
	/**
	 * Its process ID, or null while there is none.
	 */
	public static function of(Run $command): ?int
	{
		$children = explode(' ', (string) @file_get_contents("/proc/$command->pid/task/$command->pid/children"));
		$found = array_filter($children, static fn (string $id): bool => @file_get_contents("/proc/$id/comm") === "tally-load\n");

		return $found === [] ? null : (int) reset($found);
	}

	/**
	 * Watches it until the command ends, and gives its largest resident set.
	 */
	public static function peakKilobytes(Run $command): int
	{
		$kilobytes = 0;
		$command->waitUntil(static function () use ($command, &$kilobytes): bool {
			$status = (string) @file_get_contents('/proc/' . self::of($command) . '/status');
			$kilobytes = preg_match('~^VmHWM:\s+(\d+)~m', $status, $found) === 1 ? (int) $found[1] : $kilobytes;

			return !$command->isRunning();
		});

		return $kilobytes;
	}
}
