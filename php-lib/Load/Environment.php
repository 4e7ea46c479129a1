<?php declare(strict_types = 1);

namespace Tally\Load;

/**
 * Describes the process that serves the requests. It names no secret, path or host.
 *
 * @internal
 */
final class Environment
{
	private const FORMAT = 1;

	private const SETTINGS = [
		'memory_limit',
		'max_execution_time',
		'output_buffering',
		'zlib.output_compression',
		'realpath_cache_size',
		'realpath_cache_ttl',
		'zend.assertions',
		'zend.enable_gc',
		'opcache.memory_consumption',
		'opcache.interned_strings_buffer',
		'opcache.max_accelerated_files',
		'opcache.validate_timestamps',
		'opcache.revalidate_freq',
		'opcache.jit',
		'opcache.jit_buffer_size',
		'xdebug.mode',
		'pcov.enabled',
	];

	/**
	 * @return array<string, mixed>
	 */
	public static function describe(?Database $database, ?int $workers): array
	{
		$pool = FpmPool::describe();
		$settings = array_combine(self::SETTINGS, array_map(self::setting(...), self::SETTINGS));

		return [
			'tally' => self::FORMAT,
			'php' => PHP_VERSION,
			'sapi' => PHP_SAPI,
			'workerMode' => Runtime::isWorkerMode(),
			'runtime' => Runtime::name(),
			'workers' => $workers ?? $pool['size'] ?? Runtime::builtInProcesses(),
			'cores' => (new Cores())->available(),
			'opcache' => self::opcache(),
			'settings' => array_filter($settings, is_string(...)),
			'pool' => $pool,
			'database' => $database?->describe(),
		];
	}

	/**
	 * PHP reads "Off" in an ini file as an empty text.
	 */
	private static function setting(string $name): string|false
	{
		$value = ini_get($name);

		return $value === '' ? 'off' : $value;
	}

	/**
	 * @return array{enabled: bool|null, jit: bool|null, preload: bool}
	 */
	private static function opcache(): array
	{
		$status = function_exists('opcache_get_status') ? @opcache_get_status(false) : false;
		$preload = (string) ini_get('opcache.preload') !== '';
		if ($status !== false) {
			$jit = $status['jit'] ?? null;
			$enabled = ($status['opcache_enabled'] ?? false) === true || ($status['file_cache_only'] ?? false) === true;

			return ['enabled' => $enabled, 'jit' => is_array($jit) && ($jit['on'] ?? false) === true, 'preload' => $preload];
		}
		// A host may forbid the question, and then only the settings are known.
		$isHidden = extension_loaded('Zend OPcache')
			&& (!function_exists('opcache_get_status') || (string) ini_get('opcache.restrict_api') !== '');

		return ['enabled' => $isHidden ? null : false, 'jit' => $isHidden ? null : false, 'preload' => $isHidden && $preload];
	}
}
