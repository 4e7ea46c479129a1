<?php declare(strict_types = 1);

namespace Tally\Tests\Support;

use RuntimeException;

/**
 * A command running in the background. Its output goes to files, so it never blocks on a full pipe.
 */
final class Run
{
	/** Turns a hang into a failure; no test should come near it. An emulator needs TEST_SECONDS. */
	private const TIME_LIMIT_SECONDS = 180;

	/** What would make Tally behave differently under CI, or on a developer's terminal. */
	private const REMOVED = '~^(CI$|CI_|GITHUB_|GITLAB_|CIRCLE|BUILDKITE|NO_COLOR$|FORCE_COLOR$|COLUMNS$|MAKE|MFLAGS$)~';

	public readonly int $pid;

	/** @var resource */
	private $process;

	/** @var array{1: resource, 2: resource} */
	private array $output;

	private ?int $exitCode = null;

	/**
	 * @param list<string> $command
	 * @param array<string, string|null> $env changes to the environment; null removes a variable
	 */
	public function __construct(array $command, string $folder, array $env = [])
	{
		// No test may reach the history of the user who runs it.
		$inherited = ['XDG_DATA_HOME' => Project::checkout('build/obj/data')] + getenv();
		$removed = array_flip(preg_grep(self::REMOVED, array_keys($inherited)));
		$env = array_filter($env + array_diff_key($inherited, $removed), is_string(...));
		// Given as a map, proc_open() would drop the empty variables.
		$entries = array_map(static fn (string $name, string $value): string => "$name=$value", array_keys($env), $env);

		$this->output = [1 => tmpfile(), 2 => tmpfile()];
		$this->process = proc_open($command, [['null']] + $this->output, $pipes, $folder, $entries)
			?: throw new RuntimeException("Cannot start $command[0].");
		$this->pid = $this->poll()['pid'];
	}

	public function __destruct()
	{
		if ($this->isRunning()) {
			$this->signal(SIGKILL);
		}
		proc_close($this->process);
	}

	public function signal(int $signal): void
	{
		proc_terminate($this->process, $signal);
	}

	public function isRunning(): bool
	{
		return $this->exitCode === null && $this->poll()['running'];
	}

	public function stdout(): string
	{
		return $this->read(1);
	}

	public function stderr(): string
	{
		return $this->read(2);
	}

	/**
	 * Fails if the command ends, or time runs out, before the condition holds.
	 *
	 * @param callable(): bool $condition
	 */
	public function waitUntil(callable $condition): void
	{
		$deadline = time() + (getenv('TEST_SECONDS') ?: self::TIME_LIMIT_SECONDS);
		while (true) {
			$canStillHappen = $this->isRunning() && time() < $deadline;
			clearstatcache();
			if ($condition()) {
				return;
			}
			if (!$canStillHappen) {
				TestCase::fail("Waited in vain.\n--- stdout\n{$this->stdout()}\n--- stderr\n{$this->stderr()}");
			}
			usleep(2000);
		}
	}

	public function wait(): Result
	{
		$this->waitUntil(fn (): bool => !$this->isRunning());

		return new Result($this->exitCode, $this->stdout(), $this->stderr());
	}

	/**
	 * PHP 8.2 reports the exit code only once, so it is kept here.
	 *
	 * @return array{pid: int, running: bool}
	 */
	private function poll(): array
	{
		$status = proc_get_status($this->process);
		if (!$status['running']) {
			$this->exitCode = $status['signaled'] ? 128 + $status['termsig'] : $status['exitcode'];
		}

		return $status;
	}

	/**
	 * By name, since the handle shares its offset with the command.
	 */
	private function read(int $descriptor): string
	{
		return file_get_contents(stream_get_meta_data($this->output[$descriptor])['uri']);
	}
}
