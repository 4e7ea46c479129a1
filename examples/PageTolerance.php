<?php declare(strict_types = 1);

namespace Tally\Examples;

use Attribute;
use Tally\Metric;
use Tally\TolerancePolicy;

/**
 * A policy of your own. With #[Attribute], it can go on a class or a method as well as in tally.php.
 */
#[Attribute(Attribute::TARGET_CLASS | Attribute::TARGET_METHOD)]
final readonly class PageTolerance implements TolerancePolicy
{
	public function __construct(private int $pages)
	{
	}

	public function allowedDifference(Metric $metric, float $expected): float
	{
		return $metric === Metric::Memory ? $this->pages * 4096 : $expected * 0.03;
	}

	public function describe(): string
	{
		return "±3 % of the counts, ±$this->pages pages of memory";
	}
}
