<?php declare(strict_types = 1);

namespace Tally\Tests\Load;

use PDO;
use PDOException;
use Tally\Tests\Support\Project;
use Tally\Tests\Support\Run;
use Tally\Tests\Support\TestCase;

/**
 * A real PostgreSQL on loopback, in a temporary folder. It stops with stop(), or when the object is dropped.
 */
final class Postgres
{
	public const USER = 'tally';
	public const PASSWORD = 'sesame-4711';

	public readonly int $port;

	/** With the user and the password, who may do anything. */
	public readonly string $dsn;

	private readonly Project $folder;

	private ?Run $server = null;

	public function __construct()
	{
		$programs = dirname(max(glob('/usr/lib/postgresql/*/bin/initdb') ?: ['']));
		Servers::need($programs !== '' && extension_loaded('pdo_pgsql'), 'PostgreSQL with pdo_pgsql');
		$this->folder = (new Project('tally-postgres'))->write('password', self::PASSWORD);
		$asUser = Servers::unprivileged($this->folder);
		$made = $this->folder->run([
			...$asUser, "$programs/initdb", '--pgdata=data', '--username=' . self::USER, '--pwfile=password',
			'--auth=md5', '--no-sync', '--no-locale', '--encoding=UTF8',
		]);
		TestCase::assertSame(0, $made->exitCode, $made->describe());

		[$this->server, [$this->port]] = Servers::onFreePorts(
			1,
			fn (int $port): Run => new Run([
				...$asUser, "$programs/postgres", '-D', 'data', '-h', '127.0.0.1', '-p', (string) $port, '-k', '', '-F',
				'-c', 'shared_buffers=16MB', '-c', 'dynamic_shared_memory_type=mmap',
			], $this->folder->path()),
			static fn (Run $server): bool => str_contains($server->stderr(), 'ready to accept connections'),
		);
		$this->dsn = "pgsql:host=127.0.0.1;port=$this->port;dbname=postgres;user=" . self::USER . ';password=' . self::PASSWORD;
	}

	public function __destruct()
	{
		$this->stop();
	}

	/**
	 * @throws PDOException
	 */
	public function connect(): PDO
	{
		return new PDO($this->dsn);
	}

	public function stop(): void
	{
		Servers::stop($this->server, SIGQUIT);
		$this->server = null;
		$this->folder->remove();
	}
}
