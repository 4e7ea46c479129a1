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
	 * @param string|null $etc a folder of the site that takes the place of /etc
	 * @param bool $sharesNetwork so that it reaches a server of the test on loopback
	 */
	public function run(string $script, array $noexec = [], ?string $etc = null, bool $sharesNetwork = false): Result
	{
		$this->site->run(['chown', '-R', self::NOBODY . ':' . self::NOBODY, '.']);
		$mounts = array_map(static fn (string $folder): string => "mount --bind -o noexec $folder $folder;", $noexec);

		return $this->site->run([
			'unshare', '--mount', 'sh', '-ec', implode($mounts) . ' exec "$@"', 'sh',
			'bwrap', '--ro-bind', Project::checkout('build/obj/release/root'), '/', '--bind', $this->site->path(), '/mnt',
			'--dev', '/dev', '--proc', '/proc', '--perms', '1777', '--tmpfs', '/tmp', '--unshare-pid',
			...($sharesNetwork ? [] : ['--unshare-net']),
			...($etc === null ? [] : ['--ro-bind', $this->site->path($etc), '/etc']),
			'--die-with-parent', '--clearenv', '--setenv', 'PATH', '/usr/bin', '--setenv', 'HOME', '/mnt/home',
			'setpriv', '--reuid', self::NOBODY, '--regid', self::NOBODY, '--clear-groups',
			'sh', '-ec', "cd /mnt/app; $script",
		]);
	}
}
