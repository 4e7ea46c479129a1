<?php declare(strict_types = 1);

namespace Tally\Source;

/**
 * Items between commas, with what encloses them: "#[A, B]", "(1, 2)" or "use A, B;".
 *
 * @internal
 * @template-covariant T of Item
 */
final readonly class Listing
{
	/**
	 * @param list<T> $items
	 * @param list<int> $commas the offset of the one after each item; the last item may have none
	 */
	public function __construct(public int $start, public int $end, public array $items, public array $commas)
	{
	}

	/**
	 * @param callable(T): bool $goes
	 * @return list<array{int, int}> the ranges to delete: the whole list if no item stays
	 */
	public function rangesWithout(callable $goes): array
	{
		$ranges = [];
		$lastKept = null;
		foreach ($this->items as $index => $item) {
			if (!$goes($item)) {
				$lastKept = $index;
				continue;
			}
			$ranges[] = [$item->start, $item->end];
			$comma = $this->commas[$index] ?? $this->commas[$lastKept ?? 0] ?? $item->start;
			$ranges[] = [$comma, $comma + 1];
		}

		return $lastKept === null ? [[$this->start, $this->end]] : $ranges;
	}
}
