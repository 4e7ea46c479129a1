<?php declare(strict_types = 1);

namespace Tally\Benchmarks\Jit;

use LogicException;
use Tally\Attribute\Before;
use Tally\Attribute\DataProvider;
use Tally\Benchmarks\Input\Sizes;
use Tally\Benchmarks\Input\Words;

/**
 * Edit distances, computed by the machine code that opcache's JIT writes. Needs the tally.php beside it.
 */
final class JitBench
{
	/** @var list<string> */
	private array $phrases = [];

	/**
	 * @return iterable<string, array{int, int}>
	 */
	public static function sizes(): iterable
	{
		return Sizes::of(library: 92, long: 1050);
	}

	#[Before]
	public function prepare(int $pairs, int $seed): void
	{
		$jit = (opcache_get_status(false) ?: [])['jit'] ?? null;
		if (!is_array($jit) || $jit['on'] !== true) {
			throw new LogicException('The JIT is off, so this workload would measure the interpreter.');
		}
		$words = new Words($seed);
		for ($phrase = 0; $phrase <= $pairs; $phrase++) {
			$this->phrases[] = $words->phrase(10);
		}
	}

	#[DataProvider('sizes')]
	public function benchDistances(int $pairs, int $seed): int
	{
		$total = 0;
		for ($pair = 0; $pair < $pairs; $pair++) {
			$total += self::distance($this->phrases[$pair], $this->phrases[$pair + 1]);
		}

		return $total;
	}

	private static function distance(string $from, string $to): int
	{
		[$rows, $columns] = [strlen($from), strlen($to)];
		$above = range(0, $columns);
		for ($i = 0; $i < $rows; $i++) {
			$row = [$i + 1];
			for ($j = 0; $j < $columns; $j++) {
				$replace = $above[$j] + ($from[$i] === $to[$j] ? 0 : 1);
				$shift = 1 + ($above[$j + 1] < $row[$j] ? $above[$j + 1] : $row[$j]);
				$row[] = $replace < $shift ? $replace : $shift;
			}
			$above = $row;
		}

		return $above[$columns];
	}
}
