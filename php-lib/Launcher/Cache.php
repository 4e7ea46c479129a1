<?php declare(strict_types = 1);

namespace Tally\Launcher;

/**
 * The user's cache folder. Tally runs programs from it, so nobody else may be able to write there.
 *
 * @internal
 */
final readonly class Cache
{
	public const DEMAND = 'that you, and only you, can write to, and run programs from';

	private const PROBE = 'can-execute';

	/**
	 * @param string $path the real path of a folder that exists
	 */
	private function __construct(public string $path, public User $user)
	{
	}

	public static function find(): ?self
	{
		$user = User::current();
		$chosen = (string) getenv('TALLY_CACHE_DIR');
		if ($chosen !== '') {
			$cache = self::open($chosen, $user);
			if ($cache !== null) {
				return $cache;
			}
			fwrite(STDERR, "Tally ignores TALLY_CACHE_DIR: $chosen is not a folder " . self::DEMAND . ".\n");
		}

		return self::openBelow((string) getenv('XDG_CACHE_HOME'), 'tally', $user)
			?? self::openBelow((string) getenv('HOME'), '.cache/tally', $user)
			?? self::openBelow(sys_get_temp_dir(), "tally-$user->id", $user);
	}

	/**
	 * Removes an entry that someone else could have written, as they could while the cache had another mode.
	 *
	 * @return string its path
	 */
	public function own(string $name): string
	{
		$path = "$this->path/$name";
		if ((is_link($path) || file_exists($path)) && !$this->user->aloneWrites($path)) {
			Files::clear($path);
		}

		return $path;
	}

	private static function openBelow(string $base, string $name, User $user): ?self
	{
		// Under sudo, HOME can still be another user's, who could not remove what root leaves there.
		$isForeign = is_dir($base) && !$user->trustsOwnerOf($base);

		return str_starts_with($base, '/') && !$isForeign ? self::open("$base/$name", $user) : null;
	}

	private static function open(string $path, User $user): ?self
	{
		@mkdir($path, 0700, true);
		$folder = realpath($path);
		if ($folder === false || !is_dir($folder) || !is_writable($folder)) {
			return null;
		}
		$cache = new self($folder, $user);

		return $user->aloneWrites($folder) && $user->trustsParentsOf($folder) && $cache->canExecute() ? $cache : null;
	}

	/**
	 * On a noexec mount the kernel calls no file executable.
	 */
	private function canExecute(): bool
	{
		$probe = "$this->path/" . self::PROBE;
		if (!is_link($probe) && is_file($probe) && is_executable($probe)) {
			return true;
		}
		$new = "$probe." . getmypid();
		$canExecute = @fopen($new, 'x') !== false && chmod($new, 0700) && is_executable($new);
		if (!$canExecute || !@rename($new, $probe)) {
			@unlink($new);
		}

		return $canExecute;
	}
}
