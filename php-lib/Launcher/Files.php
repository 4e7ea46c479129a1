<?php declare(strict_types = 1);

namespace Tally\Launcher;

/**
 * Operations on trees of files.
 *
 * @internal
 */
final readonly class Files
{
	/**
	 * Lists the files at and below the paths in a fixed order, except hidden ones such as an editor leaves.
	 *
	 * @param list<string> $paths relative to the root, as the results are
	 * @param string|null $skip leaves out the paths that start with this
	 * @return list<string>
	 */
	public static function below(string $root, array $paths, ?string $skip = null): array
	{
		$files = [];
		foreach ($paths as $path) {
			if (str_starts_with(basename($path), '.') || ($skip !== null && str_starts_with($path, $skip))) {
				continue;
			}
			if (is_file("$root/$path")) {
				$files[] = $path;
				continue;
			}
			$children = array_map(static fn (string $name): string => "$path/$name", self::names("$root/$path"));
			array_push($files, ...self::below($root, $children, $skip));
		}

		return $files;
	}

	/**
	 * @param list<string> $files relative to both folders
	 */
	public static function copy(string $from, array $files, string $to): void
	{
		foreach ($files as $file) {
			@mkdir(dirname("$to/$file"), 0700, true);
			self::check(@copy("$from/$file", "$to/$file"), "$to/$file");
		}
	}

	public static function move(string $from, string $to): void
	{
		self::check(@rename($from, $to), $to);
	}

	/**
	 * Removes a file or a whole folder, if it is there. Never follows a link.
	 */
	public static function remove(string $path): void
	{
		if (is_link($path) || !is_dir($path)) {
			@unlink($path);

			return;
		}
		foreach (array_diff(@scandir($path) ?: [], ['.', '..']) as $name) {
			self::remove("$path/$name");
		}
		@rmdir($path);
	}

	/**
	 * Like remove(), but fails if something stays.
	 */
	public static function clear(string $path): void
	{
		self::remove($path);
		clearstatcache();
		if (is_link($path) || file_exists($path)) {
			throw new SetupException("Tally cannot remove $path. Remove it, or set TALLY_CACHE_DIR to another folder.");
		}
	}

	/**
	 * @return list<string>
	 */
	public static function names(string $folder): array
	{
		$names = @scandir($folder, SCANDIR_SORT_NONE);
		if ($names === false) {
			throw new SetupException("Tally cannot read $folder.");
		}
		// The order of scandir() itself depends on the locale.
		sort($names, SORT_STRING);

		return array_values(array_diff($names, ['.', '..']));
	}

	private static function check(bool $succeeded, string $path): void
	{
		if (!$succeeded) {
			throw new SetupException("Tally cannot write $path: " . (error_get_last()['message'] ?? 'unknown cause'));
		}
	}
}
