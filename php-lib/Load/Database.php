<?php declare(strict_types = 1);

namespace Tally\Load;

use Closure;
use PDO;
use PDOException;
use Throwable;

/**
 * Reads through the application's connection, and leaves it as it was. Any of PDO's error modes may be set.
 *
 * @internal
 */
final readonly class Database
{
	/**
	 * Twenty rows by way of the engine's own catalogue, which every user may read. SQLite's may be empty, so there the
	 * rows are counted out, and the catalogue makes the query lock and read the file.
	 */
	private const QUERIES = [
		'sqlite' => 'WITH RECURSIVE tally_row(id) AS (SELECT CAST(? AS INTEGER) UNION ALL SELECT id + 1 FROM tally_row LIMIT 20)'
			. " SELECT id, 'row ' || id, EXISTS (SELECT 1 FROM sqlite_master) FROM tally_row",
		'pgsql' => 'SELECT oid, typname, typlen FROM pg_catalog.pg_type WHERE oid >= ? ORDER BY oid LIMIT 20',
		'mysql' => 'SELECT character_set_name, description, maxlen FROM information_schema.character_sets'
			. ' WHERE maxlen >= ? ORDER BY character_set_name LIMIT 20',
	];

	/**
	 * @param PDO|(Closure(): mixed) $source
	 */
	public function __construct(private PDO|Closure $source)
	{
	}

	public function read(): Answer
	{
		try {
			$connection = $this->connect();
			$query = self::QUERIES[self::attribute($connection, PDO::ATTR_DRIVER_NAME) ?? '']
				?? throw new DatabaseException('The database route supports SQLite, PostgreSQL and MySQL.');
			$statement = @$connection->prepare($query);
			if ($statement === false || !@$statement->execute([1])) {
				throw new DatabaseException(self::failure(($statement ?: $connection)->errorCode()));
			}

			return Answer::json(['rows' => $statement->fetchAll(PDO::FETCH_NUM)]);
		} catch (Throwable $thrown) {
			return Answer::text(self::problem($thrown), 503);
		}
	}

	/**
	 * @return array{engine: string|null, version: string|null, problem?: string}
	 */
	public function describe(): array
	{
		try {
			$connection = $this->connect();
			$version = self::attribute($connection, PDO::ATTR_SERVER_VERSION) ?? '';
			// What follows the number is free text. MariaDB may put a false version first, for the sake of old clients.
			preg_match('~^(?:5\.5\.5-(?=\d))?(\d+(?:\.\d+)*)~', $version, $number);

			return [
				'engine' => str_contains($version, 'MariaDB') ? 'mariadb' : self::attribute($connection, PDO::ATTR_DRIVER_NAME),
				'version' => $number[1] ?? null,
			];
		} catch (Throwable $thrown) {
			return ['engine' => null, 'version' => null, 'problem' => self::problem($thrown)];
		}
	}

	private function connect(): PDO
	{
		$connection = $this->source instanceof Closure ? ($this->source)() : $this->source;
		// Doctrine's connection wraps the one of PDO.
		if (is_object($connection) && method_exists($connection, 'getNativeConnection')) {
			$connection = $connection->getNativeConnection();
		}

		return $connection instanceof PDO
			? $connection
			: throw new DatabaseException('The database must be a PDO connection, not ' . get_debug_type($connection) . '.');
	}

	private static function attribute(PDO $connection, int $attribute): ?string
	{
		$value = @$connection->getAttribute($attribute);

		return is_string($value) ? $value : null;
	}

	/**
	 * The messages of drivers and frameworks name hosts, users, files and whole DSNs, so none is passed on.
	 */
	private static function problem(Throwable $thrown): string
	{
		if ($thrown instanceof DatabaseException) {
			return $thrown->getMessage();
		}
		for ($cause = $thrown; $cause !== null; $cause = $cause->getPrevious()) {
			if ($cause instanceof PDOException && $cause->getMessage() === 'could not find driver') {
				return "PHP lacks PDO's driver for the database.";
			}
			if ($cause instanceof PDOException && preg_match('~^SQLSTATE\[(\w{5})]~', $cause->getMessage(), $state) === 1) {
				return self::failure($state[1]);
			}
		}

		return 'The database failed with ' . get_debug_type($thrown) . '.';
	}

	private static function failure(?string $state): string
	{
		return "The database failed with SQLSTATE $state.";
	}
}
