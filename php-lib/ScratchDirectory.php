<?php declare(strict_types = 1);

namespace Tally;

/**
 * A directory of the case's own, empty at first and removed when the run ends.
 */
final readonly class ScratchDirectory
{
	/**
	 * @internal
	 */
	public function __construct(private string $path)
	{
	}

	public function path(): string
	{
		return $this->path;
	}
}
