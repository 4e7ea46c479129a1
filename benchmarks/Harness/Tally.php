<?php declare(strict_types = 1);

namespace Tally\Benchmarks\Harness;

use RuntimeException;

/**
 * Tally's side: one whole command for a workload.
 */
final class Tally
{
	/** @var array<string, Measurement> by command, since rows share some */
	private array $measurements = [];

	public function __construct(private readonly Core $core)
	{
		// A first-use build must not be timed.
		$core->time([PHP_BINARY, 'bin/tally', '--version']);
	}

	public function measure(Workload $workload, Row $row): Measurement
	{
		$command = [
			PHP_BINARY, (string) realpath('bin/tally'), 'run', '--jobs=1', '--format=json',
			'--config=' . $workload->configuration(), ...$row->tallyOptions(), ...$workload->files(),
		];

		return $this->measurements[$workload->value . implode(' ', $command)] ??= $this->run($command, $workload->folder());
	}

	/**
	 * @param list<string> $command
	 */
	private function run(array $command, string $folder): Measurement
	{
		[$seconds, $output] = $this->core->time($command, $folder);
		/** @var array{cases: list<array{id: string, measured: array{instructions: int}|null}>} $report */
		$report = json_decode($output, true, flags: JSON_THROW_ON_ERROR);
		$instructions = [];
		foreach ($report['cases'] as ['id' => $id, 'measured' => $measured]) {
			$instructions[$id] = $measured['instructions'] ?? throw new RuntimeException("Tally did not measure $id.");
		}

		return new Measurement($seconds, $instructions);
	}
}
