<?php declare(strict_types = 1);

namespace Tally\Launcher;

/**
 * The ways in which the launcher runs other programs.
 *
 * @internal
 */
final readonly class Process
{
	private const POLL_MICROSECONDS = 2000;

	/**
	 * Becomes the program. Only where PHP lacks pcntl does this return, with the program's exit code.
	 *
	 * @param list<string> $arguments
	 * @param array<string, string> $variables added to the environment
	 */
	public static function handOver(string $program, array $arguments, array $variables): int
	{
		foreach ($variables as $name => $value) {
			putenv("$name=$value");
		}
		if (function_exists('pcntl_exec')) {
			@pcntl_exec($program, $arguments);

			throw new SetupException("Tally cannot start $program: " . pcntl_strerror(pcntl_get_last_error()));
		}
		$process = @proc_open([$program, ...$arguments], [], $pipes);
		if ($process === false) {
			throw new SetupException("Tally cannot start $program.");
		}
		// proc_close() would report a death by signal 2 as exit code 2.
		while (($status = proc_get_status($process))['running']) {
			usleep(self::POLL_MICROSECONDS);
		}

		return $status['signaled'] ? 128 + $status['termsig'] : $status['exitcode'];
	}

	/**
	 * @param list<string> $command
	 * @return string|null what it printed; null if it failed or does not exist
	 */
	public static function output(array $command): ?string
	{
		$process = @proc_open($command, [['null'], ['pipe', 'w'], ['null']], $pipes);
		if ($process === false) {
			return null;
		}
		$output = (string) stream_get_contents($pipes[1]);

		return proc_close($process) === 0 ? rtrim($output, "\n") : null;
	}

	/**
	 * @param list<string> $command
	 * @param array<string, string> $environment
	 */
	public static function runLogged(array $command, string $folder, array $environment, string $log): bool
	{
		$output = @fopen($log, 'w') ?: throw new SetupException("Tally cannot write $log.");
		$process = proc_open($command, [['null'], $output, $output], $pipes, $folder, $environment);

		return $process !== false && proc_close($process) === 0;
	}
}
