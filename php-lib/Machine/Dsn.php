<?php declare(strict_types = 1);

namespace Tally\Machine;

use PDO;
use PDOException;
use RuntimeException;
use SensitiveParameter;

/**
 * The database that "tally machine" was given. The orchestrator has checked that its driver is sqlite, pgsql or mysql.
 *
 * @internal
 */
final readonly class Dsn
{
	private const CONNECT_SECONDS = 10;

	/** Members that an error may quote, if they are well formed. */
	private const HARMLESS = '~(?<=[:;\s])(?:host|hostaddr|port|dbname|user|unix_socket|charset|sslmode)=[\w./:-]*(?=[;\s]|$)~';

	private const WORD = '~[a-z0-9\x80-\xFF]+~i';

	public function __construct(#[SensitiveParameter] private string $text)
	{
	}

	public static function fromEnvironment(): self
	{
		return new self(getenv('TALLY_DSN') ?: 'sqlite::memory:');
	}

	public function driver(): string
	{
		return explode(':', $this->text)[0];
	}

	/**
	 * Says how far away the server is, without naming it.
	 */
	public function distance(): string
	{
		preg_match('~[:;\s]host(?:addr)?=([^;\s]*)~', $this->text, $found);
		$host = $found[1] ?? ($this->driver() === 'pgsql' ? (string) getenv('PGHOST') : '');

		return match (true) {
			$this->driver() === 'sqlite' => 'the same process',
			$host === '' || $host[0] === '/' || $host === 'localhost' && $this->driver() === 'mysql' => 'a socket',
			preg_match('~^(localhost$|127\.|\[?::1\b)~', $host) === 1 => 'loopback',
			default => 'the network',
		};
	}

	/**
	 * @throws RuntimeException without the password
	 */
	public function connect(): PDO
	{
		$options = [PDO::ATTR_TIMEOUT => self::CONNECT_SECONDS];
		if ($this->driver() === 'sqlite') {
			// Otherwise a missing file would be created, and a journal applied. PHP 8.5 deprecates the older names.
			$prefix = PHP_VERSION_ID >= 80400 ? 'Pdo\Sqlite::' : 'PDO::SQLITE_';
			$attribute = constant("{$prefix}ATTR_OPEN_FLAGS");
			assert(is_int($attribute));
			$options[$attribute] = constant("{$prefix}OPEN_READONLY");
		}
		try {
			$pdo = new PDO($this->text, options: $options);
			if ($this->driver() === 'mysql') {
				self::keepOutOfBinaryLog($pdo);
			}
		} catch (PDOException $exception) {
			throw new RuntimeException($this->mask($exception->getMessage()));
		}

		return $pdo;
	}

	/**
	 * A driver quotes the part of a DSN that it cannot parse, which may be any piece of a password with a space or a
	 * semicolon in it. So every word is hidden that is not known to be something else.
	 */
	public function mask(string $message): string
	{
		$rest = (string) preg_replace([self::HARMLESS, '~^\w+:|\b(password|pass|pwd|username|database)=~'], ' ', $this->text);
		preg_match_all(self::WORD, $rest, $secrets);

		return (string) preg_replace_callback(
			self::WORD,
			static fn (array $word): string => in_array($word[0], $secrets[0], true) ? '***' : $word[0],
			$message,
		);
	}

	/**
	 * Unless it logs rows, a server sends what is done to temporary tables to its replicas too: many megabytes here.
	 */
	private static function keepOutOfBinaryLog(PDO $pdo): void
	{
		$isLogged = $pdo->prepare("SELECT 1 FROM DUAL WHERE @@log_bin AND @@sql_log_bin AND @@binlog_format <> 'ROW'");
		$isLogged->execute();
		try {
			if ($isLogged->fetchAll() !== []) {
				$pdo->exec('SET SESSION sql_log_bin = 0');
			}
		} catch (PDOException) {
			throw new RuntimeException('The queries would fill the binary log. Name a user who may set sql_log_bin.');
		}
	}
}
