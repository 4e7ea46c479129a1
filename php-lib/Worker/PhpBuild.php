<?php declare(strict_types = 1);

namespace Tally\Worker;

/**
 * What the numbers of the cases depend on, as a worker sees it.
 *
 * @internal
 */
final class PhpBuild
{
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
			'php' => PHP_VERSION . (ZEND_THREAD_SAFE ? ' ZTS' : ' NTS') . (ZEND_DEBUG_BUILD ? ' debug' : ''),
			'extensions' => $extensions,
		];
	}
}
