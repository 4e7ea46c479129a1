<?php declare(strict_types = 1);

namespace Tally\Accept;

use Tally\Expectation\CodeEdit;
use Tally\Expectation\ExpectationException;

/**
 * The edits of one file, applied in one pass.
 *
 * @internal
 */
final class Edits
{
	/** @var array<string, array{CodeEdit, string}> each with whose it is; equal edits have one key */
	private array $edits = [];

	public function __construct(private readonly string $code)
	{
	}

	/**
	 * @param iterable<mixed> $edits
	 * @param string $owner whom to name if they are wrong
	 * @throws ExpectationException
	 */
	public function add(iterable $edits, string $owner): self
	{
		$size = strlen($this->code);
		foreach ($edits as $edit) {
			if (!$edit instanceof CodeEdit) {
				throw new ExpectationException("An edit of $owner is " . get_debug_type($edit) . ', not a CodeEdit.');
			}
			if ($edit->offset < 0 || $edit->length < 0 || $edit->length > $size - $edit->offset) {
				throw new ExpectationException(
					"An edit of $owner, at offset $edit->offset with length $edit->length, is outside the file's $size bytes.",
				);
			}
			$this->edits["$edit->offset $edit->length $edit->text"] ??= [$edit, $owner];
		}

		return $this;
	}

	/**
	 * Uses the edits up.
	 *
	 * @throws ExpectationException
	 */
	public function apply(): string
	{
		$edits = array_values($this->edits);
		$this->edits = [];
		usort($edits, static fn (array $one, array $other): int => $one[0]->offset <=> $other[0]->offset
			?: $one[0]->length <=> $other[0]->length
			?: strnatcmp($one[0]->text, $other[0]->text));
		$edited = $previous = '';
		$done = 0;
		foreach ($edits as [$edit, $owner]) {
			if ($edit->offset < $done) {
				throw new ExpectationException("The edits of $previous and of $owner overlap at offset $edit->offset.");
			}
			$edited .= substr($this->code, $done, $edit->offset - $done) . $edit->text;
			$done = $edit->offset + $edit->length;
			$previous = $owner;
		}

		return $edited . substr($this->code, $done);
	}
}
