<?php declare(strict_types = 1);

namespace Tally\Worker;

/**
 * What the numbers of the cases depend on, as a worker sees it.
 *
 * @internal
 */
final class PhpBuild
{
	private const SETTINGS = [
		'zend.assertions', 'zend.enable_gc', 'zend.exception_ignore_args', 'pcre.jit', 'precision', 'serialize_precision',
		'apc.enable_cli', 'xdebug.mode', 'pcov.enabled',
	];

	private const OPCACHE_SETTINGS = ['opcache.jit', 'opcache.jit_buffer_size', 'opcache.optimization_level'];

	/**
	 * @return array<string, mixed>
	 */
	public static function describe(): array
	{
		// As ini files and withStrippedExtensions() name them: "Zend OPcache" is "opcache".
		$extensions = array_unique(array_map(
			static fn (string $name): string => str_replace('zend ', '', strtolower($name)),
			[...get_loaded_extensions(), ...get_loaded_extensions(zend_extensions: true)],
		));
		sort($extensions);

		return [
			'extensions' => $extensions,
			'facts' => [
				'php' => PHP_VERSION . (ZEND_THREAD_SAFE ? ' ZTS' : ' NTS') . (ZEND_DEBUG_BUILD ? ' debug' : ''),
				// A distribution patches and rebuilds PHP without a new version.
				'binary' => is_readable(PHP_BINARY) ? 'xxh3:' . hash_file('xxh3', PHP_BINARY) : 'unreadable',
				'extensions' => implode(' ', array_map(self::withVersion(...), array_diff($extensions, ['tally_hooks']))),
				'settings' => implode(' ', self::settings()),
				'pcre' => explode(' ', PCRE_VERSION)[0],
			],
		];
	}

	private static function withVersion(string $extension): string
	{
		$version = phpversion($extension);

		return $version === false || $version === PHP_VERSION ? $extension : "$extension-$version";
	}

	/**
	 * Only settings known to move numbers. Others may hold passwords.
	 *
	 * @return list<string>
	 */
	private static function settings(): array
	{
		$usesOpcache = self::isOn('opcache.enable') && self::isOn('opcache.enable_cli');
		$settings = [];
		foreach ($usesOpcache ? [...self::SETTINGS, ...self::OPCACHE_SETTINGS] : self::SETTINGS as $name) {
			$value = ini_get($name);
			if ($value !== false) {
				$settings[] = "$name=" . ($value === '' ? '0' : strtr($value, ' ', '_'));
			}
		}

		return [...$settings, 'opcache=' . (int) $usesOpcache];
	}

	private static function isOn(string $setting): bool
	{
		return in_array(strtolower((string) ini_get($setting)), ['1', 'on', 'yes', 'true'], true);
	}
}
