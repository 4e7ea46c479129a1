<?php declare(strict_types = 1);

namespace Tally\Benchmarks\Harness;

use InvalidArgumentException;

/**
 * The harness's command line.
 */
final readonly class Options
{
	/**
	 * @param list<Row> $rows
	 * @param list<Workload> $workloads
	 * @param positive-int|null $sample the most cases of a workload that the reference runs
	 */
	private function __construct(public array $rows, public array $workloads, public ?int $sample)
	{
	}

	/**
	 * @param array<string> $arguments
	 */
	public static function parse(array $arguments): self
	{
		$given = [];
		foreach ($arguments as $argument) {
			if (preg_match('~^--(rows|workloads|sample)=(.+)$~', $argument, $match) !== 1) {
				throw new InvalidArgumentException("Unknown option $argument.");
			}
			$given[$match[1]] = $match[2];
		}
		$sample = isset($given['sample']) ? (int) $given['sample'] : null;
		if ($sample !== null && $sample < 1) {
			throw new InvalidArgumentException('--sample takes a number above 0.');
		}

		return new self(
			isset($given['rows']) ? self::choose($given['rows'], Row::cases()) : Row::cases(),
			isset($given['workloads']) ? self::choose($given['workloads'], Workload::cases()) : Workload::cases(),
			$sample,
		);
	}

	public static function usage(): string
	{
		return "Usage: make bench BENCH_FLAGS='<options>'\n"
			. '  --rows=<list>       of ' . implode(',', array_column(Row::cases(), 'value')) . "\n"
			. '  --workloads=<list>  of ' . implode(',', array_column(Workload::cases(), 'value')) . "\n"
			. "  --sample=<n>        run the reference on n cases of each workload, and scale its time up\n";
	}

	/**
	 * @template T of Row|Workload
	 * @param list<T> $choices
	 * @return list<T>
	 */
	private static function choose(string $list, array $choices): array
	{
		$byName = array_column($choices, null, 'value');

		return array_map(
			static fn (string $name) => $byName[$name] ?? throw new InvalidArgumentException("Unknown name $name."),
			explode(',', $list),
		);
	}
}
