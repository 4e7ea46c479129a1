<?php declare(strict_types = 1);

namespace Tally\Attribute;

use Attribute;
use Tally\Exception\InvalidSettingException;
use Tally\Metric;
use Tally\TolerancePolicy;

/**
 * Each metric may differ by a share of its own, and the cycles by at least $cyclesAtLeast.
 */
#[Attribute(Attribute::TARGET_CLASS | Attribute::TARGET_METHOD)]
final readonly class MetricTolerance implements TolerancePolicy
{
	public function __construct(
		public float $instructions,
		public float $cycles,
		public float $memory,
		public int $cyclesAtLeast = 0,
	) {
		Share::check('instructions', $instructions);
		Share::check('cycles', $cycles);
		Share::check('memory', $memory);
		if ($cyclesAtLeast < 0) {
			throw new InvalidSettingException("cyclesAtLeast must be 0 or more, not $cyclesAtLeast.");
		}
	}

	public function allowedDifference(Metric $metric, float $expected): float
	{
		return match ($metric) {
			Metric::Instructions => $expected * $this->instructions,
			Metric::Cycles => max($expected * $this->cycles, $this->cyclesAtLeast),
			Metric::Memory => $expected * $this->memory,
		};
	}

	public function describe(): string
	{
		return sprintf(
			'%s instructions, %s cycles%s, %s memory',
			Share::describe($this->instructions),
			Share::describe($this->cycles),
			$this->cyclesAtLeast > 0 ? ' but at least ±' . number_format($this->cyclesAtLeast) : '',
			Share::describe($this->memory),
		);
	}
}
