<?php declare(strict_types = 1);

namespace Tally\Machine;

use ArrayObject;
use RuntimeException;
use Tally\Attribute\Before;

/**
 * The stage "php" of "tally machine". It needs only what every PHP has. A change to its work needs a new revision in
 * orchestrator/machine/suite.c.
 *
 * @internal
 */
final class LanguageBench
{
	/** @var list<array{id: int, name: string, price: float, tags: list<string>}> */
	private array $records = [];

	private string $text = '';

	#[Before]
	public function makeInput(): void
	{
		for ($id = 1; $id <= 500; $id++) {
			$name = 'Item <' . $id * 7919 % 1009 . '> & more';
			$this->records[] = ['id' => $id, 'name' => $name, 'price' => $id * 31 % 997 / 4.0, 'tags' => ['a', "t$id"]];
			$this->text .= "$name costs $id.50, ask shop$id@example.com\n";
		}
	}

	public function benchArithmetic(): float
	{
		$sum = 0.0;
		for ($i = 1; $i <= 10000; $i++) {
			$sum += sqrt($i * $i % 97 + 1) / $i;
		}

		return $sum;
	}

	public function benchCalls(): int
	{
		return self::fibonacci(18);
	}

	public function benchObjects(): int
	{
		$count = 0;
		foreach ($this->records as $record) {
			$count += count(clone new ArrayObject($record));
		}

		return $count;
	}

	public function benchExceptions(): int
	{
		$caught = 0;
		for ($code = 1; $code <= 200; $code++) {
			try {
				throw new RuntimeException('Not found', $code);
			} catch (RuntimeException) {
				$caught++;
			}
		}

		return $caught;
	}

	public function benchArrays(): float
	{
		$cheap = array_filter($this->records, static fn (array $record): bool => $record['price'] < 150);

		return array_sum(array_map(static fn (float $price): float => $price * 1.2, array_column($cheap, 'price', 'name')));
	}

	public function benchSorting(): int
	{
		$records = $this->records;
		usort($records, static fn (array $first, array $second): int => $first['price'] <=> $second['price']);

		return $records[0]['id'];
	}

	public function benchStrings(): string
	{
		$page = '';
		foreach (explode("\n", $this->text) as $number => $line) {
			$page .= sprintf('<li id="%d">%s</li>', $number, htmlspecialchars(str_replace('costs', 'is', $line)));
		}

		return $page;
	}

	public function benchRegularExpressions(): ?string
	{
		return preg_replace('~\b(\w+)@(\w+)\.com\b~', '$1 at $2', $this->text);
	}

	public function benchJson(): mixed
	{
		return json_decode(json_encode($this->records, JSON_THROW_ON_ERROR), true, flags: JSON_THROW_ON_ERROR);
	}

	public function benchHashing(): string
	{
		return hash('sha256', $this->text);
	}

	private static function fibonacci(int $n): int
	{
		return $n < 2 ? $n : self::fibonacci($n - 1) + self::fibonacci($n - 2);
	}
}
