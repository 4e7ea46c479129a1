<?php declare(strict_types = 1);

namespace Tally\Launcher;

/**
 * Compiles parts. It works on a copy of the sources, since the package may be read-only.
 *
 * @internal
 */
final readonly class Builder
{
	private const BUILD_SYSTEM = ['Makefile', 'build/describe.php', 'build/guarded-make.sh', 'php-lib/Launcher'];
	private const LOG_LINES_SHOWN = 25;

	/** Settings of a make that runs Tally, which are not meant for this build. */
	private const IGNORED_VARIABLES = ['MAKEFLAGS', 'MFLAGS', 'MAKELEVEL', 'DEVELOPER', 'SANITIZE'];

	/**
	 * @param list<string> $reasons why the builds of a release do not serve
	 */
	public function __construct(private string $home, private Cache $cache, private array $reasons)
	{
	}

	/**
	 * @param list<Part> $parts
	 */
	public function build(array $parts, string $work): void
	{
		foreach (array_unique($this->reasons) as $reason) {
			fwrite(STDERR, "$reason\n");
		}
		Prerequisites::check($parts);
		$names = implode(', and ', array_map(static fn (Part $part): string => $part->describe(), $parts));
		fwrite(STDERR, "Tally builds $names, into {$this->cache->path}. This happens once.\n");

		Files::copy($this->home, Files::below($this->home, self::BUILD_SYSTEM), $work);
		foreach ($parts as $part) {
			Files::copy($this->home, $part->sources($this->home), $work);
		}
		$this->make($parts, $work);
	}

	/**
	 * @param list<Part> $parts
	 */
	private function make(array $parts, string $work): void
	{
		$log = $this->cache->own('build.log');
		$jobs = max(1, (int) Process::output(['nproc']));
		$command = ['/bin/sh', 'build/guarded-make.sh', "-j$jobs", ...array_column($parts, 'value')];
		$environment = ['PHP' => PHP_BINARY, 'TMPDIR' => $work] + array_diff_key(getenv(), array_flip(self::IGNORED_VARIABLES));
		if (!Process::runLogged($command, $work, $environment, $log)) {
			$lines = explode("\n", rtrim((string) file_get_contents($log)));
			$end = implode("\n  ", array_slice($lines, -self::LOG_LINES_SHOWN));

			throw new SetupException("Tally's build failed. The end of $log:\n\n  $end");
		}
	}
}
