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
		$extensions = array_map(strtolower(...), get_loaded_extensions());
		sort($extensions);

		return [
			'php' => PHP_VERSION . (ZEND_THREAD_SAFE ? ' ZTS' : ' NTS') . (ZEND_DEBUG_BUILD ? ' debug' : ''),
			'extensions' => $extensions,
		];
	}
}
