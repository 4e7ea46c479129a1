<?php declare(strict_types = 1);

namespace Tally\Benchmarks\Workloads;

use Tally\Attribute\DataProvider;
use Tally\Benchmarks\Input\Node;
use Tally\Benchmarks\Input\Sizes;

/**
 * Grows trees whose nodes point back at their parents, and leaves them to the cycle collector.
 */
final class ObjectsBench
{
	/**
	 * @return iterable<string, array{int, int}>
	 */
	public static function sizes(): iterable
	{
		return Sizes::of(library: 33, long: 360);
	}

	#[DataProvider('sizes')]
	public function benchCollect(int $trees, int $seed): int
	{
		$weight = 0;
		$recent = [];
		for ($tree = 0; $tree < $trees; $tree++) {
			// Some trees stay alive, so that the collector has to tell them from the garbage.
			$recent[$tree % 8] = $root = new Node(null, $seed + $tree);
			$root->grow(6);
			$weight += $root->weigh();
		}

		return $weight + count($recent) + gc_collect_cycles();
	}
}
