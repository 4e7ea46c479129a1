<?php declare(strict_types = 1);

namespace Tally\Machine;

use PDO;
use Tally\Attribute\After;
use Tally\Attribute\Before;
use Tally\Attribute\BeforeSample;

/**
 * The stage "database" of "tally machine". Its table is temporary, so the server drops it however the process ends.
 * A change to its work needs a new revision in orchestrator/machine/suite.c.
 *
 * @internal
 */
final class DatabaseBench
{
	private const ROWS = 1000;

	private PDO $pdo;

	private string $table;

	private int $lastId = 0;

	private int $calls = 0;

	#[Before]
	public function connect(): void
	{
		$this->pdo = Dsn::fromEnvironment()->connect();
		$this->table = 'tally_machine_' . bin2hex(random_bytes(8));
		$this->createTable();
	}

	/**
	 * Every sample starts with the same rows, and without the dead ones that a server keeps until it vacuums.
	 */
	#[BeforeSample]
	public function renewTable(): void
	{
		$this->dropTable();
		$this->createTable();
	}

	#[After]
	public function dropTable(): void
	{
		$this->pdo->exec("DROP TABLE $this->table");
	}

	public function benchRoundTrip(): mixed
	{
		return $this->query('SELECT 1', []);
	}

	public function benchReadByKey(): mixed
	{
		return $this->query("SELECT * FROM $this->table WHERE id = ?", [$this->someId()]);
	}

	public function benchReadHundredRows(): mixed
	{
		$first = $this->someId() % (self::ROWS - 100);

		return $this->query("SELECT * FROM $this->table WHERE id > ? ORDER BY id LIMIT 100", [$first]);
	}

	public function benchAggregate(): mixed
	{
		return $this->query("SELECT shelf, COUNT(*), SUM(price) FROM $this->table GROUP BY shelf ORDER BY shelf", []);
	}

	public function benchInsert(): void
	{
		$this->insert(1);
	}

	public function benchInsertHundredRows(): void
	{
		$this->insert(100);
	}

	public function benchUpdateByKey(): void
	{
		$this->pdo->prepare("UPDATE $this->table SET price = price + 1 WHERE id = ?")->execute([$this->someId()]);
	}

	private function createTable(): void
	{
		$columns = 'id INTEGER PRIMARY KEY, shelf INTEGER NOT NULL, name VARCHAR(40) NOT NULL, price INTEGER NOT NULL';
		$this->pdo->exec("CREATE TEMPORARY TABLE $this->table ($columns)");
		$this->lastId = 0;
		while ($this->lastId < self::ROWS) {
			$this->insert(200);
		}
	}

	private function insert(int $rows): void
	{
		$values = [];
		for ($row = 0; $row < $rows; $row++) {
			$id = ++$this->lastId;
			array_push($values, $id, $id % 20, "Item $id", $id * 31 % 997);
		}
		$places = implode(', ', array_fill(0, $rows, '(?, ?, ?, ?)'));
		$this->pdo->prepare("INSERT INTO $this->table VALUES $places")->execute($values);
	}

	/**
	 * @param list<int> $values
	 * @return array<mixed>
	 */
	private function query(string $sql, array $values): array
	{
		$statement = $this->pdo->prepare($sql);
		$statement->execute($values);

		return $statement->fetchAll(PDO::FETCH_ASSOC);
	}

	private function someId(): int
	{
		return ++$this->calls * 7919 % self::ROWS + 1;
	}
}
