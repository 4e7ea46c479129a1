<?php declare(strict_types = 1);

namespace Tally\Load;

/**
 * What kind of server this process belongs to.
 *
 * @internal
 */
final class Runtime
{
	/**
	 * Web servers and the readers of .env files each put variables in another place.
	 */
	public static function variable(string $name): ?string
	{
		$value = $_SERVER[$name] ?? $_ENV[$name] ?? getenv($name);

		return is_string($value) || is_int($value) ? (string) $value : null;
	}

	public static function name(): string
	{
		$name = match (PHP_SAPI) {
			'fpm-fcgi' => 'php-fpm',
			'cli-server' => 'built-in server',
			'apache2handler' => 'mod_php',
			'cli' => self::commandLineServer(),
			default => PHP_SAPI,
		};

		return self::variable('LARAVEL_OCTANE') === null ? $name : "octane on $name";
	}

	/**
	 * Whether the application stays in memory between requests, as it must if PHP's command line answers them.
	 */
	public static function isWorkerMode(): bool
	{
		return PHP_SAPI === 'cli' || (PHP_SAPI === 'frankenphp' && self::variable('FRANKENPHP_WORKER') !== null);
	}

	/**
	 * Its first process serves beside the workers, and it forks none unless it is asked for two or more.
	 */
	public static function builtInProcesses(): ?int
	{
		$forked = (int) getenv('PHP_CLI_SERVER_WORKERS');

		return PHP_SAPI === 'cli-server' ? ($forked > 1 ? $forked + 1 : 1) : null;
	}

	private static function commandLineServer(): string
	{
		return match (true) {
			self::variable('RR_MODE') !== null => 'roadrunner',
			class_exists('Workerman\Worker', false) => 'workerman',
			class_exists('React\Http\HttpServer', false) => 'reactphp',
			class_exists('Amp\Http\Server\SocketHttpServer', false) => 'amphp',
			extension_loaded('openswoole') => 'openswoole',
			extension_loaded('swoole') => 'swoole',
			default => 'cli',
		};
	}
}
