<?php declare(strict_types = 1);

namespace Tally\Launcher;

/**
 * Who runs Tally, and which files are theirs alone. Many PHPs lack the posix extension, so this reads the system's files.
 *
 * @internal
 */
final readonly class User
{
	private const STICKY = 01000;
	private const GROUP_WRITES = 0020;
	private const OTHERS_WRITE = 0002;

	private function __construct(public int $id)
	{
	}

	public static function current(): self
	{
		if (preg_match('~^Uid:\s+\d+\s+(\d+)~m', (string) @file_get_contents('/proc/self/status'), $match) !== 1) {
			throw new SetupException('Tally cannot read /proc/self/status. It needs /proc mounted, and no open_basedir.');
		}

		return new self((int) $match[1]);
	}

	/**
	 * Whether nobody else can change this file or folder, given that they cannot change the folder that holds it.
	 */
	public function aloneWrites(string $path): bool
	{
		return !is_link($path) && @fileowner($path) === $this->id && !$this->othersCanWrite($path);
	}

	public function aloneWritesAllOf(string $path): bool
	{
		if (!$this->aloneWrites($path)) {
			return false;
		}
		foreach (is_dir($path) ? Files::names($path) : [] as $name) {
			if (!$this->aloneWritesAllOf("$path/$name")) {
				return false;
			}
		}

		return true;
	}

	/**
	 * Whoever can rename one of a folder's parents can put another folder in its place.
	 */
	public function trustsParentsOf(string $folder): bool
	{
		while ($folder !== '/') {
			$folder = dirname($folder);
			$isShared = $this->othersCanWrite($folder) && (fileperms($folder) & self::STICKY) === 0;
			if ($isShared || !$this->trustsOwnerOf($folder)) {
				return false;
			}
		}

		return true;
	}

	public function trustsOwnerOf(string $path): bool
	{
		return in_array(fileowner($path), [0, $this->id], true);
	}

	private function othersCanWrite(string $path): bool
	{
		$mode = fileperms($path);

		return ($mode & self::OTHERS_WRITE) !== 0
			|| (($mode & self::GROUP_WRITES) !== 0 && !$this->hasOwnGroup((int) filegroup($path)));
	}

	/**
	 * Systems that give each user a group of their own make new folders writable by it.
	 */
	private function hasOwnGroup(int $group): bool
	{
		[$users, $groups] = [(string) @file_get_contents('/etc/passwd'), (string) @file_get_contents('/etc/group')];

		return preg_match("~^([^:\n]+):[^:\n]*:$this->id:~m", $users, $user) === 1
			&& preg_match('~^' . preg_quote($user[1], '~') . ":[^:\n]*:$group:$~m", $groups) === 1;
	}
}
