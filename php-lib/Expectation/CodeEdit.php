<?php declare(strict_types = 1);

namespace Tally\Expectation;

/**
 * Replaces $length bytes at $offset, both of the code before any edit. A length of 0 inserts.
 */
final readonly class CodeEdit
{
	public function __construct(public int $offset, public int $length, public string $text)
	{
	}
}
