<?php declare(strict_types = 1);

namespace Tally\Attribute;

use Attribute;
use Tally\Metric;
use Tally\TolerancePolicy;

/**
 * Every metric may differ by the same share, such as 0.05 for ±5 %.
 */
#[Attribute(Attribute::TARGET_CLASS | Attribute::TARGET_METHOD)]
final readonly class RelativeTolerance implements TolerancePolicy
{
	public function __construct(public float $share)
	{
		Share::check('share', $share);
	}

	public function allowedDifference(Metric $metric, float $expected): float
	{
		return $expected * $this->share;
	}

	public function describe(): string
	{
		return Share::describe($this->share) . ' of each metric';
	}
}
