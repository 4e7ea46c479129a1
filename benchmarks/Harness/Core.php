<?php declare(strict_types = 1);

namespace Tally\Benchmarks\Harness;

use RuntimeException;

/**
 * The one CPU on which both sides run.
 */
final readonly class Core
{
	public int $number;

	public function __construct()
	{
		// The last one allowed, since the first tends to serve interrupts.
		preg_match('~^Cpus_allowed_list:.*\b(\d+)$~m', (string) file_get_contents('/proc/self/status'), $match);
		$this->number = (int) ($match[1] ?? 0);
	}

	/**
	 * @param list<string> $command
	 * @return list<string>
	 */
	public function pin(array $command, bool $withNeighbour = false): array
	{
		return ['taskset', '-c', $this->number . ($withNeighbour ? ',' . ($this->number - 1) : ''), ...$command];
	}

	/**
	 * @param list<string> $command
	 * @return array{float, string} the wall time in seconds, and stdout
	 */
	public function time(array $command, ?string $folder = null, bool $withNeighbour = false): array
	{
		$errors = tmpfile() ?: throw new RuntimeException('Cannot create a temporary file.');
		$start = hrtime(true);
		$process = proc_open($this->pin($command, $withNeighbour), [['null'], ['pipe', 'w'], $errors], $pipes, $folder)
			?: throw new RuntimeException('Cannot start taskset.');
		$output = (string) stream_get_contents($pipes[1]);
		$status = proc_close($process);
		$seconds = (hrtime(true) - $start) / 1e9;
		if ($status !== 0) {
			rewind($errors);
			$output .= stream_get_contents($errors);

			throw new RuntimeException("Status $status from " . implode(' ', $command) . "\n$output");
		}

		return [$seconds, $output];
	}
}
