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
		if (function_exists('pcntl_exec')) {
			@pcntl_exec($program, $arguments, $variables + ['TALLY_LAUNCHER' => ''] + getenv());

			throw new SetupException("Tally cannot start $program: " . pcntl_strerror(pcntl_get_last_error()));
		}
		Platform::need('proc_open', 'proc_get_status');
		// This PHP cannot catch a signal to pass it on. The program is told whose death is to end it.
		$environment = $variables + ['TALLY_LAUNCHER' => (string) getmypid()] + getenv();
		// Given as a map, proc_open() would drop the empty variables.
		$entries = [];
		foreach ($environment as $name => $value) {
			$entries[] = "$name=$value";
		}
		// @phpstan-ignore argument.type (an entry with a numeric key is passed as it is)
		$process = @proc_open([$program, ...$arguments], [], $pipes, null, $entries);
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
		Platform::need('proc_open', 'proc_close');
		$process = @proc_open($command, [['null'], ['pipe', 'w'], ['null']], $pipes);
		if ($process === false) {
			return null;
		}
		$output = (string) stream_get_contents($pipes[1]);

		return proc_close($process) === 0 ? rtrim($output, "\n") : null;
	}

	/**
	 * The command's input stays open for as long as this process lives. It must hold descriptor 3 until it ends.
	 *
	 * @param list<string> $command
	 * @param array<string, string> $environment
	 */
	public static function runLogged(array $command, string $folder, array $environment, string $log): bool
	{
		$output = @fopen($log, 'w') ?: throw new SetupException("Tally cannot write $log.");
		$process = proc_open($command, [['pipe', 'r'], $output, $output, ['pipe', 'w']], $pipes, $folder, $environment);
		if ($process === false) {
			return false;
		}
		// proc_close() would close the command's input before it waits.
		stream_get_contents($pipes[3]);

		return proc_close($process) === 0;
	}
}
