<?php declare(strict_types = 1);

namespace Tally\Launcher;

/**
 * Locates the project's Composer autoloader, without loading it.
 *
 * @internal
 */
final readonly class Autoloader
{
	public static function find(): ?string
	{
		$fromProxy = $GLOBALS['_composer_autoload_path'] ?? null;
		$candidates = is_string($fromProxy)
			? [$fromProxy]
			: ['vendor/autoload.php', self::projectRoot() . '/vendor/autoload.php'];

		return array_values(array_filter(array_map(realpath(...), $candidates)))[0] ?? null;
	}

	private static function projectRoot(): string
	{
		for ($folder = (string) getcwd(); $folder !== dirname($folder); $folder = dirname($folder)) {
			if (is_file($folder . '/composer.json')) {
				return $folder;
			}
		}

		return is_file('/composer.json') ? '' : '.';
	}
}
