<?php declare(strict_types = 1);

namespace Tally\Launcher;

/**
 * Checks for the tools and libraries of a build before it starts, so that one message can name all that is missing.
 *
 * @internal
 */
final readonly class Prerequisites
{
	private const LIBRARIES = ['valgrind', 'libuv', 'jansson', 'sqlite3', 'libssl'];

	/** The first with CURLOPT_PREREQFUNCTION. */
	private const OLDEST_LIBCURL = '7.80';

	/**
	 * @param list<Part> $parts
	 * @throws SetupException with the command that installs what is missing
	 */
	public static function check(array $parts): void
	{
		$needed = array_unique(array_merge(...array_map(self::of(...), $parts)));
		$missing = array_values(array_filter($needed, static fn (string $name): bool => !self::isInstalled($name)));
		if ($missing === []) {
			return;
		}

		throw new SetupException(sprintf(
			"Tally builds %s on first use, and cannot find: %s. To install:\n\n  %s%s",
			$parts === [Part::Generator] ? Part::Generator->describe() : 'itself',
			str_replace('libcurl', 'libcurl ' . self::OLDEST_LIBCURL . ' or later', implode(', ', $missing)),
			PackageManager::of(Platform::release())->command($missing, User::current()->id === 0),
			in_array('libcurl', $missing, true) ? self::adviceOnOldLibcurl() : '',
		));
	}

	/**
	 * @return list<string>
	 */
	private static function of(Part $part): array
	{
		return ['gcc', 'make', 'pkg-config', ...match ($part) {
			Part::Programs => ['valgrind', 'libuv', 'jansson', 'sqlite3'],
			Part::Hooks => ['valgrind', 'phpize', 'autoconf'],
			Part::Generator => ['libcurl', 'libssl', 'libuv', 'jansson'],
		}];
	}

	private static function isInstalled(string $name): bool
	{
		return match (true) {
			$name === 'phpize' => PhpTools::find() !== null,
			$name === 'gcc' => Process::output(['/bin/sh', '-c', '${CC:-cc} --version']) !== null,
			$name === 'libcurl' => Process::output(['pkg-config', '--atleast-version=' . self::OLDEST_LIBCURL, $name]) !== null,
			in_array($name, self::LIBRARIES, true) => Process::output(['pkg-config', '--exists', $name]) !== null,
			default => Process::output([$name, '--version']) !== null,
		};
	}

	private static function adviceOnOldLibcurl(): string
	{
		$version = Process::output(['pkg-config', '--modversion', 'libcurl']);

		return $version === null ? '' : "\n\nlibcurl $version is installed. If the system offers no later one, "
			. 'name another in PKG_CONFIG_PATH, or use a release of Tally, which brings its own.';
	}
}
