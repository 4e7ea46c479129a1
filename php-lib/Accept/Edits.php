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
	/** @var array<string, CodeEdit> equal edits have one key */
	private array $edits = [];

	/** @var array<string, string> whose each is */
	private array $owners = [];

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
			$key = "$edit->offset $edit->length $edit->text";
			$this->edits[$key] = $edit;
			$this->owners[$key] ??= $owner;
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
		$offsets = array_column($this->edits, 'offset');
		$lengths = array_column($this->edits, 'length');
		$texts = array_column($this->edits, 'text');
		$owners = array_values($this->owners);
		$order = array_keys($owners);
		$this->edits = $this->owners = [];
		array_multisort($offsets, $lengths, $texts, SORT_NATURAL, $order);
		$edited = $previous = '';
		$done = 0;
		foreach ($offsets as $index => $offset) {
			$owner = $owners[$order[$index]];
			if ($offset < $done) {
				throw new ExpectationException("The edits of $previous and of $owner overlap at offset $offset.");
			}
			$edited .= substr($this->code, $done, $offset - $done) . $texts[$index];
			$done = $offset + $lengths[$index];
			$previous = $owner;
		}

		return $edited . substr($this->code, $done);
	}
}
