<?php declare(strict_types = 1);

namespace Tally\Benchmarks\Harness;

use InvalidArgumentException;
use RuntimeException;
use Tally\Launcher\Files;

/**
 * Runs each workload on both sides, one straight after the other, so that they meet the same machine.
 */
final readonly class Harness
{
	private Core $core;
	private Tally $tally;
	private Reference $reference;

	public function __construct(private Options $options)
	{
		$this->core = new Core();
		$this->tally = new Tally($this->core);
		$this->reference = new Reference($this->core);
	}

	public function run(): void
	{
		$rows = array_filter($this->options->rows, fn (Row $row): bool => $this->workloads($row) !== []);
		if ($rows === []) {
			throw new InvalidArgumentException('None of these rows has one of these workloads.');
		}
		$valgrind = trim($this->core->time(['valgrind', '--version'])[1]);
		printf("PHP %s, %s, %s. One job on each side, on CPU %d.\n", PHP_VERSION, $valgrind, php_uname('m'), $this->core->number);
		echo "Times are wall times of whole commands, counts are instructions, and a ratio above 1 favours Tally.\n";
		$bare = Workload::SmallBare->folder();
		mkdir($bare, 0700) ?: throw new RuntimeException("Cannot create $bare.");
		try {
			Files::copy('.', Files::below('.', ['benchmarks/Small', 'benchmarks/tally.php']), $bare);
			foreach ($rows as $row) {
				match ($row) {
					Row::Jobs => (new Scaling($this->core))->run(),
					Row::Watch => (new Watching($this->core))->run(),
					Row::Profile => (new ProfileCost($this->core))->run($this->workloads($row)),
					default => $this->runRow($row),
				};
			}
		} finally {
			Files::remove($bare);
		}
	}

	private function runRow(Row $row): void
	{
		echo Table::heading($row);
		$ratios = [];
		foreach ($this->workloads($row) as $workload) {
			$comparison = $this->compare($row, $workload);
			$ratios[$workload->value] = $comparison->ratio;
			echo Table::line($comparison);
		}
		echo $ratios === [] ? '' : Table::summary($ratios);
	}

	/**
	 * @return array<Workload>
	 */
	private function workloads(Row $row): array
	{
		return array_filter($this->options->workloads, $row->includes(...));
	}

	private function compare(Row $row, Workload $workload): Comparison
	{
		$cases = ReferenceCase::find($workload, $row->filter());
		$tally = $this->tally->measure($workload, $row);
		if (array_diff_key($cases, $tally->instructions) !== [] || count($cases) !== count($tally->instructions)) {
			throw new RuntimeException("Tally and the reference found different cases in $workload->value.");
		}

		return new Comparison($workload, $tally, $this->reference->measure($workload, $this->sample($cases), $row->tool()));
	}

	/**
	 * @param array<string, ReferenceCase> $cases
	 * @return array<string, ReferenceCase> spread evenly over the files
	 */
	private function sample(array $cases): array
	{
		$wanted = min($this->options->sample ?? PHP_INT_MAX, count($cases));
		$sample = [];
		for ($taken = 0; $taken < $wanted; $taken++) {
			$sample += array_slice($cases, intdiv($taken * count($cases), $wanted), 1);
		}

		return $sample;
	}
}
