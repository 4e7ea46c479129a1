<?php declare(strict_types = 1);

namespace Tally\Load;

/**
 * The PHP-FPM pool of this process. Its name is left out, since that is often a host's.
 *
 * @internal
 */
final class FpmPool
{
	/**
	 * @return array{manager: string, size: int|null, processes: int}|null
	 */
	public static function describe(): ?array
	{
		$status = function_exists('fpm_get_status') ? fpm_get_status() : false;
		if ($status === false) {
			return null;
		}
		$manager = $status['process-manager'];
		$processes = count($status['procs']);
		// FPM tells only how many processes there are now, which is the pool's size only if that is static.
		$size = self::configuredSize($status['pool'], $status['start-time']) ?? ($manager === 'static' ? $processes : null);

		return ['manager' => $manager, 'size' => $size !== null && $size >= $processes ? $size : null, 'processes' => $processes];
	}

	/**
	 * The master process names its configuration file in its title.
	 */
	private static function configuredSize(string $pool, int $startedAt): ?int
	{
		preg_match('~^PPid:\s*(\d+)~m', (string) @file_get_contents('/proc/self/status'), $parent);
		$title = isset($parent[1]) ? (string) @file_get_contents("/proc/$parent[1]/cmdline") : '';

		return preg_match('~^php-fpm: master process \((/.+)\)[\0 ]*$~', $title, $file) === 1
			? FpmConfiguration::poolSize($file[1], $pool, $startedAt)
			: null;
	}
}
