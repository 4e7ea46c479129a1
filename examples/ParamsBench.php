<?php declare(strict_types = 1);

namespace Tally\Examples;

use Tally\Attribute\Before;
use Tally\Attribute\BeforeCall;
use Tally\Attribute\Group;
use Tally\Attribute\Params;

/**
 * Sorting uses up its input, so each call gets a new copy. Try --filter=n=100, or --params=n=5000.
 */
#[Group('sorting')]
final class ParamsBench
{
	/** @var list<int> */
	private array $original = [];

	/** @var list<int> */
	private array $numbers = [];

	#[Before]
	public function generate(int $n, string $order): void
	{
		$this->original = range(1, $n);
		if ($order === 'random') {
			shuffle($this->original);
		}
	}

	#[BeforeCall]
	public function copy(): void
	{
		// PHP would put off a plain assignment's copy until the sort.
		$this->numbers = array_map(intval(...), $this->original);
	}

	#[Params(n: [100, 1000], order: ['sorted', 'random'])]
	public function benchSort(): void
	{
		sort($this->numbers);
	}
}
