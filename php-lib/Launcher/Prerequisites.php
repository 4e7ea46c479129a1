<?php declare(strict_types = 1);

namespace Tally\Launcher;

/**
 * Checks for the tools and libraries of a build before it starts, so that one message can name all that is missing.
 *
 * @internal
 */
final readonly class Prerequisites
{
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
			"Tally builds itself on first use, and cannot find: %s. To install:\n\n  %s",
			implode(', ', $missing),
			PackageManager::of(Platform::release())->command($missing, User::current()->id === 0),
		));
	}

	/**
	 * @return list<string>
	 */
	private static function of(Part $part): array
	{
		return ['gcc', 'make', 'pkg-config', 'valgrind', ...match ($part) {
			Part::Programs => ['libuv', 'jansson', 'sqlite3'],
			Part::Hooks => ['phpize', 'autoconf'],
		}];
	}

	private static function isInstalled(string $name): bool
	{
		return match ($name) {
			'phpize' => PhpTools::find() !== null,
			'gcc' => Process::output(['/bin/sh', '-c', '${CC:-cc} --version']) !== null,
			'valgrind', 'libuv', 'jansson', 'sqlite3' => Process::output(['pkg-config', '--exists', $name]) !== null,
			default => Process::output([$name, '--version']) !== null,
		};
	}
}
