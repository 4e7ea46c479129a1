<?php declare(strict_types = 1);

namespace Tally;

/**
 * Decides how far a measured number may be from the expected one.
 */
interface TolerancePolicy
{
	/**
	 * How much more or less than expected is still unchanged, in instructions, cycles or bytes.
	 */
	public function allowedDifference(Metric $metric, float $expected): float;

	/**
	 * What the report says after "Allowed difference:", such as "±5 % of each metric".
	 */
	public function describe(): string;
}
