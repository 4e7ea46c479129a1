<?php declare(strict_types = 1);

namespace Tally\Examples;

use Tally\Attribute\DataProvider;
use Tally\DataSet;

/**
 * Each data set is a case. Building it is not counted.
 */
final class ProviderBench
{
	/**
	 * @return iterable<string, array{list<int>}>
	 */
	public static function remainders(): iterable
	{
		foreach (['few' => 20, 'many' => 2000] as $name => $count) {
			yield $name => [array_map(static fn (int $number): int => $number % 13, range(1, $count))];
		}
	}

	/**
	 * @param list<int> $values
	 */
	#[DataProvider('remainders')]
	public function benchUnique(array $values): int
	{
		return count(array_unique($values));
	}

	/**
	 * @return iterable<DataSet>
	 */
	public static function columns(): iterable
	{
		$text = str_repeat('a line of prose ', 100);
		yield DataSet::named('narrow', ['text' => $text, 'width' => 20]);
		yield DataSet::named('wide', ['text' => $text, 'width' => 120]);
	}

	#[DataProvider('columns')]
	public function benchWrap(string $text, int $width): string
	{
		return wordwrap($text, $width);
	}
}
