<?php declare(strict_types = 1);

namespace Tally\Tests\Load;

use Closure;
use Tally\Tests\Support\Project;
use Tally\Tests\Support\Run;
use Tally\Tests\Support\TestCase;

/**
 * What it takes to run other people's servers in a test.
 */
final class Servers
{
	private const ATTEMPTS = 5;

	/**
	 * Skips the test if something is not installed, but fails it in CI.
	 */
	public static function need(bool $isInstalled, string $name): void
	{
		if (!$isInstalled) {
			$message = "There is no $name. build/install-packages.sh --dev installs it.";
			getenv('CI') === 'true' ? TestCase::fail($message) : TestCase::markTestSkipped($message);
		}
	}

	/**
	 * The path of a program, which may be in a folder that only root has on the PATH.
	 */
	public static function program(string $name): string
	{
		$paths = array_map(static fn (string $folder): string => "$folder/$name", [...explode(':', getenv('PATH')), '/usr/sbin']);
		$found = array_filter($paths, is_executable(...));
		self::need($found !== [], $name);

		return reset($found);
	}

	/**
	 * For a server that refuses to run as root: gives it the folder, and returns the start of its command.
	 *
	 * @return list<string>
	 */
	public static function unprivileged(Project $folder): array
	{
		if (posix_geteuid() !== 0) {
			return [];
		}
		['uid' => $user, 'gid' => $group] = posix_getpwnam('nobody');
		chown($folder->path(), $user);

		return ['setpriv', "--reuid=$user", "--regid=$group", '--clear-groups'];
	}

	/**
	 * For a server that cannot ask the kernel for a port. Another test may take a free one first, and then it tries again.
	 *
	 * @param Closure(int...): Run $start
	 * @param Closure(Run): bool $isReady
	 * @return array{Run, list<int>}
	 */
	public static function onFreePorts(int $count, Closure $start, Closure $isReady): array
	{
		for ($attempt = 0; $attempt < self::ATTEMPTS; $attempt++) {
			$sockets = array_map(static fn () => stream_socket_server('tcp://127.0.0.1:0'), range(1, $count));
			$ports = array_map(static fn ($it): int => (int) explode(':', stream_socket_get_name($it, false))[1], $sockets);
			array_map(fclose(...), $sockets);
			$server = $start(...$ports);
			$server->waitUntil(static fn (): bool => !$server->isRunning() || $isReady($server));
			if ($server->isRunning()) {
				return [$server, $ports];
			}
		}
		TestCase::fail("The server did not start.\n{$server->stdout()}{$server->stderr()}");
	}

	/**
	 * @param int $signal one on which the server ends its own children
	 */
	public static function stop(?Run $server, int $signal = SIGTERM): void
	{
		if ($server?->isRunning()) {
			$server->signal($signal);
			$server->wait();
		}
	}
}
