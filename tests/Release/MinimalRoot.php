<?php declare(strict_types = 1);

namespace Tally\Tests\Release;

use Tally\Tests\Support\Project;
use Tally\Tests\Support\Result;

/**
 * Runs commands as a user without privileges, in the root file system that `make test-release` makes.
 */
final readonly class MinimalRoot
{
	private const NOBODY = '65534';

	/**
	 * @param Project $site is /mnt inside, with the working directory /mnt/app and the home folder /mnt/home
	 */
	public function __construct(private Project $site)
	{
		$site->run(['mkdir', '-p', 'app', 'home']);
	}

	/**
	 * @param list<string> $noexec folders of the site that are mounted so
	 */
	public function run(string $script, array $noexec = []): Result
	{
		$this->site->run(['chown', '-R', self::NOBODY . ':' . self::NOBODY, '.']);
		$mounts = array_map(static fn (string $folder): string => "mount --bind -o noexec $folder $folder;", $noexec);

		return $this->site->run([
			'unshare', '--mount', 'sh', '-ec', implode($mounts) . ' exec "$@"', 'sh',
			'bwrap', '--ro-bind', Project::checkout('build/obj/release/root'), '/', '--bind', $this->site->path(), '/mnt',
			'--dev', '/dev', '--proc', '/proc', '--perms', '1777', '--tmpfs', '/tmp', '--unshare-net', '--unshare-pid',
			'--die-with-parent', '--clearenv', '--setenv', 'PATH', '/usr/bin', '--setenv', 'HOME', '/mnt/home',
			'setpriv', '--reuid', self::NOBODY, '--regid', self::NOBODY, '--clear-groups',
			'sh', '-ec', "cd /mnt/app; $script",
		]);
	}
}
