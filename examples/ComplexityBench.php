<?php declare(strict_types = 1);

namespace Tally\Examples;

use Tally\Attribute\Complexity;
use Tally\Attribute\DataProvider;
use Tally\Attribute\Linear;
use Tally\Attribute\Quadratic;

/**
 * These bound how the instructions grow, so they need no numbers and hold on any machine.
 */
final class ComplexityBench
{
	/**
	 * @return iterable<string, array{array{lines: list<int>}}>
	 */
	public static function invoices(): iterable
	{
		foreach ([20, 40, 160] as $count) {
			yield "lines-$count" => [['lines' => range(1, $count)]];
		}
	}

	/**
	 * @param array{lines: list<int>} $invoice
	 */
	#[DataProvider('invoices')]
	#[Linear('invoice.lines')]
	public function benchTotal(array $invoice): int
	{
		$total = 0;
		foreach ($invoice['lines'] as $amount) {
			$total += $amount;
		}

		return $total;
	}

	/**
	 * @param array{lines: list<int>} $invoice
	 */
	#[DataProvider('invoices')]
	#[Quadratic('invoice.lines')]
	public function benchEqualPairs(array $invoice): int
	{
		$pairs = 0;
		foreach ($invoice['lines'] as $left) {
			foreach ($invoice['lines'] as $right) {
				$pairs += (int) ($left === $right);
			}
		}

		return $pairs;
	}

	/**
	 * @return array<string, array{int}>
	 */
	public static function primes(): array
	{
		return ['five-digits' => [10_007], 'seven-digits' => [1_000_003]];
	}

	#[DataProvider('primes')]
	#[Complexity(size: 'candidate', formula: 'sqrt(n)')]
	public function benchIsPrime(int $candidate): bool
	{
		for ($divisor = 2; $divisor * $divisor <= $candidate; $divisor++) {
			if ($candidate % $divisor === 0) {
				return false;
			}
		}

		return true;
	}
}
