<?php declare(strict_types = 1);

namespace Tally\Source;

/**
 * A part of the code, from one byte offset to before another.
 *
 * @internal
 */
abstract readonly class Item
{
	public function __construct(public int $start, public int $end)
	{
	}
}
