<?php declare(strict_types = 1);

namespace Tally\Benchmarks\Input;

/**
 * A tree node that forms a reference cycle with its parent.
 */
final class Node
{
	/** @var list<self> */
	private array $children = [];

	public function __construct(private readonly ?self $parent, private readonly int $weight)
	{
	}

	public function grow(int $levels): void
	{
		for ($branch = 0; $levels > 0 && $branch < 3; $branch++) {
			$this->children[] = $child = new self($this, $this->weight + $branch);
			$child->grow($levels - 1);
		}
	}

	public function weigh(): int
	{
		$total = $this->weight - ($this->parent->weight ?? 0);
		foreach ($this->children as $child) {
			$total += $child->weigh();
		}

		return $total;
	}
}
