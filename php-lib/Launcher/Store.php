<?php declare(strict_types = 1);

namespace Tally\Launcher;

use Closure;

/**
 * The builds in the cache. One process at a time adds to them, and moves each into place in one step, so that whatever
 * is in place is whole.
 *
 * @internal
 */
final readonly class Store
{
	private const DAY = 86400;
	private const DAYS_KEPT = 30;

	public function __construct(public Cache $cache)
	{
	}

	public function pathOf(Part $part, string $key): string
	{
		return "{$this->cache->path}/builds/$key-" . basename($part->output());
	}

	/**
	 * @param array<string, string> $paths where each part belongs, by its value
	 * @param Closure(list<Part>, string): void $make puts parts into a work folder, where the package would have them
	 */
	public function ensure(array $paths, Closure $make): void
	{
		if ($this->missing($paths) === []) {
			return;
		}
		$mask = umask(0077);
		$lock = $this->lock();
		try {
			// Whoever held the lock may have made them.
			$missing = $this->missing($paths);
			if ($missing !== []) {
				$this->add($missing, $paths, $make);
			}
		} finally {
			flock($lock, LOCK_UN);
			umask($mask);
		}
	}

	/**
	 * Removes the work folder of a build that was killed.
	 */
	public function tidy(): void
	{
		if (is_dir($this->work()) && flock($lock = $this->openLock(), LOCK_EX | LOCK_NB)) {
			Files::remove($this->work());
			flock($lock, LOCK_UN);
		}
	}

	/**
	 * @param array<string, string> $paths
	 * @return list<Part>
	 * @phpstan-impure
	 */
	public function missing(array $paths): array
	{
		clearstatcache();
		$parts = array_map(Part::from(...), array_keys($paths));

		return array_values(array_filter($parts, fn (Part $part): bool => !$this->take($part, $paths[$part->value])));
	}

	private function work(): string
	{
		return "{$this->cache->path}/building";
	}

	/**
	 * Whether a build can be used. If so, its time of change keeps it from being pruned.
	 */
	private function take(Part $part, string $path): bool
	{
		$user = $this->cache->user;
		if (!$user->aloneWrites(dirname($path)) || !$part->isAt($path) || !$user->aloneWritesAllOf($path)) {
			return false;
		}
		if (filemtime($path) < time() - self::DAY) {
			@touch($path);
		}

		return true;
	}

	/**
	 * @param list<Part> $parts
	 * @param array<string, string> $paths
	 * @param Closure(list<Part>, string): void $make
	 */
	private function add(array $parts, array $paths, Closure $make): void
	{
		$builds = $this->cache->own('builds');
		self::prune($builds);
		Files::clear($this->work());
		try {
			$make($parts, $this->work());
			@mkdir($builds);
			// Backwards, because the hooks are made inside the folder of the programs.
			foreach (array_reverse($parts) as $part) {
				// A cleaner of old files may have left some of an earlier build.
				Files::clear($paths[$part->value]);
				Files::move("{$this->work()}/{$part->output()}", $paths[$part->value]);
			}
		} finally {
			Files::remove($this->work());
		}
	}

	private static function prune(string $builds): void
	{
		foreach (is_dir($builds) ? Files::names($builds) : [] as $name) {
			$isOurs = preg_match('~^[0-9a-f]+-(linux-|tally_hooks-|tally-load$)~', $name) === 1;
			if ($isOurs && @filemtime("$builds/$name") < time() - self::DAYS_KEPT * self::DAY) {
				Files::remove("$builds/$name");
			}
		}
	}

	/**
	 * A build inherits the lock, so one that is still ending keeps the next out of its folder.
	 *
	 * @return resource
	 */
	private function lock()
	{
		$lock = $this->openLock();
		if (!flock($lock, LOCK_EX | LOCK_NB)) {
			fwrite(STDERR, "Tally waits for another process that is building it.\n");
			if (!flock($lock, LOCK_EX)) {
				throw new SetupException("Tally cannot lock {$this->cache->path}. Set TALLY_CACHE_DIR to a local folder.");
			}
		}

		return $lock;
	}

	/**
	 * @return resource
	 */
	private function openLock()
	{
		$path = $this->cache->own('build.lock');

		return @fopen($path, 'c') ?: throw new SetupException("Tally cannot write $path. Set TALLY_CACHE_DIR to another folder.");
	}
}
