<?php declare(strict_types = 1);

namespace Tally\Benchmarks\Harness;

/**
 * Formats the results a line at a time, so that a long run shows them as they come.
 */
final readonly class Table
{
	private const LINE = "  %-11s %5s %9s %10s %7s %15s %18s%s\n";

	public static function heading(Row $row): string
	{
		return "\n$row->value: {$row->title()}\n"
			. sprintf(self::LINE, 'Workload', 'Cases', 'Tally', 'Reference', 'Ratio', 'Tally counted', 'Reference counted', '');
	}

	public static function line(Comparison $comparison): string
	{
		return sprintf(
			self::LINE,
			$comparison->workload->value,
			$comparison->cases,
			sprintf('%.2f s', $comparison->tallySeconds),
			sprintf('%.2f s', $comparison->referenceSeconds),
			sprintf('%.2fx', $comparison->ratio),
			number_format($comparison->tallyInstructions),
			$comparison->referenceInstructions === 0 ? '-' : number_format($comparison->referenceInstructions),
			$comparison->referenceCases < $comparison->cases
				? "  SAMPLED: reference time scaled up from $comparison->referenceCases, counts are of those"
				: '',
		);
	}

	/**
	 * @param non-empty-array<string, float> $ratios by workload
	 */
	public static function summary(array $ratios): string
	{
		$mean = array_product($ratios) ** (1 / count($ratios));
		$worst = min($ratios);

		return sprintf("  Geometric mean %.2fx, worst %.2fx (%s)\n", $mean, $worst, array_search($worst, $ratios, true));
	}
}
