<?php declare(strict_types = 1);

namespace Tally\Source;

use Tally\Expectation\CodeEdit;

/**
 * Makes edits that follow a file's line breaks, indentation and quotes.
 *
 * @internal
 */
final readonly class Layout
{
	/** Double quotes around an escape sequence say nothing about the author's taste. */
	private const FIRST_QUOTE = '~#\[[\w\\\\]++\(\s*+(?:\w++:\s*+)?(\'|"(?=[^"\\\\]*+"))~';

	public string $lineBreak;

	/** The one that the file's attributes use. */
	public string $quote;

	public function __construct(public string $code)
	{
		$this->lineBreak = preg_match('~\r\n?|\n~', $code, $found) === 1 ? $found[0] : "\n";
		$this->quote = preg_match(self::FIRST_QUOTE, $code, $found) === 1 ? $found[1] : "'";
	}

	/**
	 * What separates the code at this offset from a new neighbour: its own line's start, or else a space.
	 */
	public function gapAt(int $offset): string
	{
		$start = $this->beforeSpaces($offset);
		if (!$this->startsLine($start)) {
			return ' ';
		}
		$length = $start > 1 && substr($this->code, $start - 2, 2) === "\r\n" ? 2 : 1;

		return substr($this->code, $start - $length, $offset - $start + $length);
	}

	/**
	 * @param non-empty-list<string> $texts
	 */
	public function insertBefore(int $offset, array $texts, string $separator = ''): CodeEdit
	{
		$gap = $separator . $this->gapAt($offset);

		return new CodeEdit($offset, 0, implode($gap, $texts) . $gap);
	}

	/**
	 * @param non-empty-list<string> $texts
	 */
	public function appendTo(Item $last, array $texts): CodeEdit
	{
		$gap = ',' . $this->gapAt($last->start);

		return new CodeEdit($last->end, 0, $gap . implode($gap, $texts));
	}

	/**
	 * @param non-empty-list<string> $texts
	 */
	public function addArguments(Attribute $attribute, array $texts): CodeEdit
	{
		$present = $attribute->arguments->items ?? [];

		return match (true) {
			$attribute->arguments === null => new CodeEdit($attribute->end, 0, '(' . implode(', ', $texts) . ')'),
			$present === [] => new CodeEdit($attribute->end - 1, 0, implode(', ', $texts)),
			default => $this->appendTo(end($present), $texts),
		};
	}

	/**
	 * @return int|null where the line ends, if only a comment follows on it
	 */
	public function lineEndAfter(int $offset): ?int
	{
		$rest = '~\G[ \t]*+(?:/\*(?:(?!\*/)[^\r\n])*+\*/[ \t]*+)?(?:(?://|#(?!\[))(?:(?!\?>)[^\r\n])*+)?(?=[\r\n])~';

		return preg_match($rest, $this->code, $found, offset: $offset) === 1 ? $offset + strlen($found[0]) : null;
	}

	/**
	 * Takes along the spaces beside each range, and a line that holds nothing else.
	 *
	 * @param list<array{int, int}> $ranges
	 * @return list<CodeEdit>
	 */
	public function delete(array $ranges): array
	{
		$edits = [];
		foreach ($this->joinNeighbours($ranges) as [$start, $end]) {
			$left = $this->beforeSpaces($start);
			$right = $this->afterSpaces($end);
			$lineBreak = substr($this->code, $right, 2) === "\r\n" ? 2 : strspn($this->code, "\r\n", $right, 1);
			[$start, $end] = match (true) {
				$lineBreak > 0 => [$left, $right + ($this->startsLine($left) ? $lineBreak : 0)],
				$left === $start && $this->code[$start] === ',' => [$start, $end],
				default => [$start, $right],
			};
			$edits[] = new CodeEdit($start, $end - $start, '');
		}

		return $edits;
	}

	/**
	 * @param list<array{int, int}> $ranges
	 * @return array<int, array{int, int}>
	 */
	private function joinNeighbours(array $ranges): array
	{
		sort($ranges);
		$joined = [];
		foreach ($ranges as [$start, $end]) {
			$last = count($joined) - 1;
			if ($last >= 0 && $this->afterSpaces($joined[$last][1]) >= $start) {
				$joined[$last] = [$joined[$last][0], $end];
			} else {
				$joined[] = [$start, $end];
			}
		}

		return $joined;
	}

	private function startsLine(int $offset): bool
	{
		return $offset > 0 && str_contains("\r\n", $this->code[$offset - 1]);
	}

	private function beforeSpaces(int $offset): int
	{
		while ($offset > 0 && str_contains(" \t", $this->code[$offset - 1])) {
			$offset--;
		}

		return $offset;
	}

	private function afterSpaces(int $offset): int
	{
		return $offset + strspn($this->code, " \t", $offset);
	}
}
