<?php declare(strict_types = 1);

namespace Tally\Expectation;

final readonly class SourceLocation
{
	/**
	 * @param int $line the first is 1
	 */
	public function __construct(public string $file, public int $line)
	{
	}
}
