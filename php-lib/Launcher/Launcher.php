<?php declare(strict_types = 1);

namespace Tally\Launcher;

/**
 * Finds the native builds, makes those that are missing, and hands over to the orchestrator.
 *
 * @internal
 */
final readonly class Launcher
{
	private const NOT_SET_UP = 2;

	/**
	 * @param array<string> $argv
	 */
	public static function main(array $argv): int
	{
		try {
			Platform::need('getenv', 'getmypid', 'php_uname');
			$home = dirname(__DIR__, 2);
			$arguments = array_values(array_slice($argv, 1));
			if (PHP_OS_FAMILY !== 'Linux') {
				$script = (string) realpath($argv[0]);
				$container = Container::around((string) getcwd(), $script, $home, PHP_OS_FAMILY, php_uname('m'));

				throw new SetupException($container->advice($arguments));
			}
			$cache = Cache::find();
			$builds = new Builds($home, $cache);
			$paths = $builds->provide([Part::Programs, Part::Hooks]);
			$programs = $paths[Part::Programs->value];
			[$generator, $whyNoGenerator] = self::generator($builds, new Invocation($arguments));

			return Process::handOver($programs . '/tally', $arguments, [
				'TALLY_PHP' => PHP_BINARY,
				'TALLY_HOME' => $home,
				'TALLY_BUILDS' => $programs,
				'TALLY_GENERATOR' => $generator,
				'TALLY_NO_GENERATOR' => $whyNoGenerator,
				'TALLY_HOOKS' => $paths[Part::Hooks->value],
				'TALLY_AUTOLOAD' => self::composersAutoloader(),
				'TALLY_INI_FILES' => implode("\n", Platform::iniFiles()),
				'TALLY_COMMAND' => $argv[0],
				'TALLY_CACHE' => $cache->path ?? '',
			]);
		} catch (SetupException $exception) {
			fwrite(STDERR, $exception->getMessage() . "\n");

			return self::NOT_SET_UP;
		}
	}

	/**
	 * A command may do without it, or do a part of its work, so the orchestrator decides what its absence means.
	 *
	 * @return array{string, string} its path, or else why there is none
	 */
	private static function generator(Builds $builds, Invocation $invocation): array
	{
		if (!$invocation->makesRequests() && $invocation->command !== 'doctor') {
			return ['', ''];
		}
		try {
			return [$builds->provide([Part::Generator], mayBuild: $invocation->makesRequests())[Part::Generator->value], ''];
		} catch (SetupException $exception) {
			return ['', $exception->getMessage()];
		}
	}

	/**
	 * That of the project that Tally is installed in. Only Composer's proxy in vendor/bin knows it.
	 */
	private static function composersAutoloader(): string
	{
		$path = $GLOBALS['_composer_autoload_path'] ?? null;

		return is_string($path) ? (string) realpath($path) : '';
	}
}
