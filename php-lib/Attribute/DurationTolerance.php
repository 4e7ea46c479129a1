<?php declare(strict_types = 1);

namespace Tally\Attribute;

use Attribute;
use Tally\Exception\InvalidSettingException;
use Tally\Metric;
use Tally\TolerancePolicy;

/**
 * The share depends on how long the benchmark would take natively, so that quick ones can have a larger one.
 */
#[Attribute(Attribute::TARGET_CLASS | Attribute::TARGET_METHOD)]
final readonly class DurationTolerance implements TolerancePolicy
{
	/** @var array<int, float> in ascending order, from 0 */
	public array $tolerances;

	/**
	 * @param array<int, float> $tolerances each range's share, keyed by the millisecond at which it starts
	 */
	public function __construct(
		array $tolerances,
		public float $instructionsPerMillisecond,
		public float $cyclesPerMillisecond,
		public float $memory,
	) {
		$this->tolerances = self::ranges($tolerances);
		self::checkRate('instructionsPerMillisecond', $instructionsPerMillisecond);
		self::checkRate('cyclesPerMillisecond', $cyclesPerMillisecond);
		Share::check('memory', $memory);
	}

	public function allowedDifference(Metric $metric, float $expected): float
	{
		return match ($metric) {
			Metric::Instructions => $this->allowedAtRate($expected, $this->instructionsPerMillisecond),
			Metric::Cycles => $this->allowedAtRate($expected, $this->cyclesPerMillisecond),
			Metric::Memory => $expected * $this->memory,
		};
	}

	public function describe(): string
	{
		$ends = array_slice(array_keys($this->tolerances), 1);
		$ranges = [];
		foreach ($this->tolerances as $start => $share) {
			$ranges[] = match (true) {
				$ends === [] => Share::describe($share),
				$start === 0 => '±' . round($ends[0] * $share, 4) . " ms under $ends[0] ms",
				default => Share::describe($share) . " from $start ms",
			};
		}

		return 'instructions and cycles ' . implode(', ', $ranges) . '; memory ' . Share::describe($this->memory);
	}

	private function allowedAtRate(float $expected, float $perMillisecond): float
	{
		$least = $share = 0.0;
		foreach ($this->tolerances as $start => $nextShare) {
			$boundary = $start * $perMillisecond;
			if ($expected < $boundary) {
				// The first range has none below it, and allows throughout what it allows at its end.
				$isFirst = $start === array_keys($this->tolerances)[1];

				return max($least, $share * ($isFirst ? $boundary : $expected));
			}
			$least = max($least, $share * $boundary);
			$share = $nextShare;
		}

		return max($least, $share * $expected);
	}

	/**
	 * @param array<mixed> $tolerances
	 * @return array<int, float>
	 */
	private static function ranges(array $tolerances): array
	{
		$hint = 'tolerances takes shares keyed by milliseconds from 0, like [0 => 0.5, 100 => 0.25].';
		$ranges = [];
		foreach ($tolerances as $start => $share) {
			if (!is_int($start) || !(is_int($share) || is_float($share))) {
				throw new InvalidSettingException($hint);
			}
			Share::check("tolerances[$start]", $share);
			$ranges[$start] = (float) $share;
		}
		ksort($ranges);

		return array_key_first($ranges) === 0 ? $ranges : throw new InvalidSettingException($hint);
	}

	private static function checkRate(string $name, float $rate): void
	{
		if (!is_finite($rate) || $rate <= 0) {
			throw new InvalidSettingException("$name must be above 0, not $rate.");
		}
	}
}
