<?php declare(strict_types = 1);

namespace Tally\Benchmarks\Workloads;

use Tally\Attribute\Before;
use Tally\Attribute\DataProvider;
use Tally\Benchmarks\Input\Sizes;
use Tally\Benchmarks\Input\Words;

/**
 * Builds a search index: hash tables, sorting and the string functions.
 */
final class ArraysBench
{
	/** @var list<string> */
	private array $lines = [];

	/**
	 * @return iterable<string, array{int, int}>
	 */
	public static function sizes(): iterable
	{
		return Sizes::of(library: 620, long: 15500);
	}

	#[Before]
	public function prepare(int $lines, int $seed): void
	{
		$words = new Words($seed);
		for ($line = 0; $line < $lines; $line++) {
			$this->lines[] = ucfirst($words->phrase(12)) . '.';
		}
	}

	#[DataProvider('sizes')]
	public function benchIndex(int $lines, int $seed): string
	{
		$index = [];
		foreach ($this->lines as $number => $line) {
			$words = explode(' ', strtolower(rtrim($line, '.')));
			for ($start = 0; $start + 3 <= count($words); $start++) {
				$index[implode(' ', array_slice($words, $start, 3))][] = $number;
			}
		}
		ksort($index);
		uasort($index, static fn (array $a, array $b): int => count($b) <=> count($a));

		$report = '';
		foreach ($index as $phrase => $numbers) {
			$report .= sprintf("%-30s %s\n", ucwords($phrase), implode(',', array_unique($numbers)));
		}

		return str_replace(['The', 'Of'], ['the', 'of'], wordwrap($report, 60));
	}
}
