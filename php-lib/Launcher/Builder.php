<?php declare(strict_types = 1);

namespace Tally\Launcher;

/**
 * Builds parts into the cache. It works on a copy of the sources, since the package may be read-only, and moves each
 * result into place in one step, so that whatever is in place is whole.
 *
 * @internal
 */
final readonly class Builder
{
	private const BUILD_SYSTEM = ['Makefile', 'build/describe.php', 'php-lib/Launcher'];
	private const LOG_LINES_SHOWN = 25;

	/** Settings of a make that runs Tally, which are not meant for this build. */
	private const IGNORED_VARIABLES = ['MAKEFLAGS', 'MFLAGS', 'MAKELEVEL', 'DEVELOPER', 'SANITIZE'];

	public function __construct(private string $home, private string $cache)
	{
	}

	/**
	 * @param array<string, string> $paths where each part belongs, by its value
	 */
	public function ensure(array $paths): void
	{
		if (self::missing($paths) === []) {
			return;
		}
		$lock = $this->lock();
		try {
			// Whoever held the lock may have built them.
			$missing = self::missing($paths);
			if ($missing !== []) {
				$this->build($missing, $paths);
			}
		} finally {
			flock($lock, LOCK_UN);
		}
	}

	/**
	 * @param array<string, string> $paths
	 * @return list<Part>
	 * @phpstan-impure
	 */
	private static function missing(array $paths): array
	{
		$parts = array_map(Part::from(...), array_keys($paths));

		return array_values(array_filter($parts, static fn (Part $part): bool => !$part->isAt($paths[$part->value])));
	}

	/**
	 * Make inherits the lock, so one that outlives a killed launcher keeps the next build out of its folder.
	 *
	 * @return resource
	 */
	private function lock()
	{
		$lock = @fopen("$this->cache/build.lock", 'c');
		if ($lock === false) {
			throw new SetupException("Tally cannot write $this->cache/build.lock. Set TALLY_CACHE_DIR to another folder.");
		}
		if (!flock($lock, LOCK_EX | LOCK_NB)) {
			fwrite(STDERR, "Tally waits for another process that is building it.\n");
			if (!flock($lock, LOCK_EX)) {
				throw new SetupException("Tally cannot lock $this->cache/build.lock. Set TALLY_CACHE_DIR to a local folder.");
			}
		}

		return $lock;
	}

	/**
	 * @param list<Part> $parts
	 * @param array<string, string> $paths
	 */
	private function build(array $parts, array $paths): void
	{
		Prerequisites::check($parts);
		$names = implode(', and ', array_map(static fn (Part $part): string => $part->describe(), $parts));
		fwrite(STDERR, "Tally builds $names, into $this->cache. This happens once.\n");

		$work = "$this->cache/building";
		Files::remove($work);
		try {
			Files::copy($this->home, Files::below($this->home, self::BUILD_SYSTEM), $work);
			foreach ($parts as $part) {
				Files::copy($this->home, $part->sources($this->home), $work);
			}
			$this->make($parts, $work);
			// Backwards, because the hooks are made inside the folder of the programs.
			foreach (array_reverse($parts) as $part) {
				self::publish("$work/{$part->output()}", $paths[$part->value]);
			}
		} finally {
			Files::remove($work);
		}
	}

	/**
	 * @param list<Part> $parts
	 */
	private function make(array $parts, string $work): void
	{
		$log = "$this->cache/build.log";
		$jobs = max(1, (int) Process::output(['nproc']));
		$command = ['make', "-j$jobs", ...array_column($parts, 'value')];
		$environment = ['PHP' => PHP_BINARY] + array_diff_key(getenv(), array_flip(self::IGNORED_VARIABLES));
		if (!Process::runLogged($command, $work, $environment, $log)) {
			$lines = explode("\n", rtrim((string) file_get_contents($log)));
			$end = implode("\n  ", array_slice($lines, -self::LOG_LINES_SHOWN));

			throw new SetupException("Tally's build failed. The end of $log:\n\n  $end");
		}
	}

	private static function publish(string $built, string $path): void
	{
		@mkdir(dirname($path), 0700);
		// A cleaner of old files may have left some of an earlier build.
		Files::remove($path);
		Files::move($built, $path);
	}
}
