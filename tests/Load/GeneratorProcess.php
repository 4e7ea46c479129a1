<?php declare(strict_types = 1);

namespace Tally\Tests\Load;

use Tally\Tests\Support\Run;

/**
 * The generator of a running "tally load", as the kernel describes it.
 */
final class GeneratorProcess
{
	/**
	 * Watches it until the command ends, and gives its largest resident set.
	 */
	public static function peakKilobytes(Run $command): int
	{
		$kilobytes = 0;
		$command->waitUntil(static function () use ($command, &$kilobytes): bool {
			foreach (explode(' ', (string) @file_get_contents("/proc/$command->pid/task/$command->pid/children")) as $child) {
				$status = (string) @file_get_contents("/proc/$child/status");
				if (preg_match('~^Name:\ttally-load$.*^VmHWM:\s+(\d+)~ms', $status, $found) === 1) {
					$kilobytes = (int) $found[1];
				}
			}

			return !$command->isRunning();
		});

		return $kilobytes;
	}
}
