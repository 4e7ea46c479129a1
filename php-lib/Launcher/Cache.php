<?php declare(strict_types = 1);

namespace Tally\Launcher;

/**
 * Chooses the user's cache folder. Tally runs programs from it, so nobody else may be able to write there.
 *
 * @internal
 */
final readonly class Cache
{
	private const STICKY = 01000;
	private const GROUP_WRITES = 0020;
	private const OTHERS_WRITE = 0002;

	/**
	 * @return string|null the real path of a folder that exists
	 */
	public static function find(): ?string
	{
		$chosen = (string) getenv('TALLY_CACHE_DIR');
		if ($chosen !== '') {
			$folder = self::open($chosen);
			if ($folder !== null) {
				return $folder;
			}
			fwrite(STDERR, "Tally ignores TALLY_CACHE_DIR: $chosen is not a folder that you, and only you, can write to.\n");
		}

		return self::openBelow((string) getenv('XDG_CACHE_HOME'), 'tally')
			?? self::openBelow((string) getenv('HOME'), '.cache/tally')
			?? self::openBelow(sys_get_temp_dir(), 'tally-' . posix_geteuid());
	}

	private static function openBelow(string $base, string $name): ?string
	{
		// Under sudo, HOME can still be another user's, who could not remove what root leaves there.
		$isForeign = is_dir($base) && !self::hasTrustedOwner($base);

		return str_starts_with($base, '/') && !$isForeign ? self::open("$base/$name") : null;
	}

	private static function open(string $path): ?string
	{
		@mkdir($path, 0700, true);
		$folder = realpath($path);

		return $folder !== false && is_dir($folder) && is_writable($folder) && self::isPrivate($folder) ? $folder : null;
	}

	private static function isPrivate(string $folder): bool
	{
		if (fileowner($folder) !== posix_geteuid() || self::othersCanWrite($folder)) {
			return false;
		}
		// Whoever can rename one of its parents can put another folder in its place.
		while ($folder !== '/') {
			$folder = dirname($folder);
			$isShared = self::othersCanWrite($folder) && (fileperms($folder) & self::STICKY) === 0;
			if ($isShared || !self::hasTrustedOwner($folder)) {
				return false;
			}
		}

		return true;
	}

	private static function hasTrustedOwner(string $folder): bool
	{
		return in_array(fileowner($folder), [0, posix_geteuid()], true);
	}

	private static function othersCanWrite(string $folder): bool
	{
		$mode = fileperms($folder);

		return ($mode & self::OTHERS_WRITE) !== 0
			|| (($mode & self::GROUP_WRITES) !== 0 && !self::isOwnGroup((int) filegroup($folder)));
	}

	/**
	 * Systems that give each user a group of their own make new folders writable by it.
	 */
	private static function isOwnGroup(int $id): bool
	{
		$group = posix_getgrgid($id);
		$user = posix_getpwuid(posix_geteuid());

		return $group !== false && $user !== false && $group['name'] === $user['name'] && $group['members'] === [];
	}
}
