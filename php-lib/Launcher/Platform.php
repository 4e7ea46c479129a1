<?php declare(strict_types = 1);

namespace Tally\Launcher;

/**
 * Facts about this machine and the running PHP.
 *
 * @internal
 */
final readonly class Platform
{
	/**
	 * The name of the folder under codspeed/ that holds this machine's builds.
	 */
	public static function name(): string
	{
		$name = strtolower(PHP_OS) . '-' . php_uname('m');
		if (!in_array($name, ['linux-x86_64', 'linux-aarch64'], true)) {
			throw new SetupException("Tally runs on Linux on x86_64 or aarch64, and this is $name.");
		}

		return $name;
	}

	/**
	 * What an extension must have in common with this PHP to load into it, such as "20220829-nts".
	 */
	public static function abi(): string
	{
		return self::formatAbi(self::api(), (bool) PHP_ZTS, (bool) PHP_DEBUG);
	}

	/**
	 * No constant holds the API number.
	 */
	public static function api(): string
	{
		self::need('phpinfo');
		ob_start();
		phpinfo(INFO_GENERAL);
		if (preg_match('~^PHP Extension => (\d+)\r?$~m', (string) ob_get_clean(), $match) !== 1) {
			throw new SetupException('Tally needs the command-line PHP, and this is ' . PHP_SAPI . '.');
		}

		return $match[1];
	}

	/**
	 * For the functions that a php.ini meant for a web server often disables.
	 */
	public static function need(string ...$functions): void
	{
		$missing = array_filter($functions, static fn (string $name): bool => !function_exists($name));
		if ($missing !== []) {
			throw new SetupException(
				'Tally needs ' . implode('() and ', $missing) . '(), which disable_functions turns off. '
				. 'Start it with: php -d disable_functions= vendor/bin/tally',
			);
		}
	}

	public static function formatAbi(string $api, bool $threadSafe, bool $debug): string
	{
		return $api . ($threadSafe ? '-zts' : '-nts') . ($debug ? '-debug' : '');
	}

	/**
	 * The distribution's description of itself, in the format of os-release(5).
	 */
	public static function release(): string
	{
		return (string) @file_get_contents('/etc/os-release');
	}

	/**
	 * @return list<string> in the order in which PHP read them
	 */
	public static function iniFiles(): array
	{
		$scanned = explode(",\n", rtrim((string) php_ini_scanned_files(), "\n"));

		return array_values(array_filter([php_ini_loaded_file(), ...$scanned]));
	}
}
