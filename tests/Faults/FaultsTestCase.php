<?php declare(strict_types = 1);

namespace Tally\Tests\Faults;

use Tally\Tests\Support\Project;
use Tally\Tests\Support\Result;
use Tally\Tests\Support\Run;
use Tally\Tests\Support\TestCase;

/**
 * A project of three cases, in which a test can run code of its own at any stage, and a temporary directory for it alone.
 */
abstract class FaultsTestCase extends TestCase
{
	protected Project $temporary;

	private string $package;

	/** @var list<string> */
	private array $asUser = [];

	protected function setUp(): void
	{
		$this->temporary = $this->newProject();
		$this->package = Project::checkout();
		self::assertExitCode(0, $this->project->run(['cp', '-R', Project::checkout('tests/fixtures/faults/.'), '.']));
	}

	protected function assertPostConditions(): void
	{
		self::assertSame([], $this->processes(), 'Processes are left.');
		self::assertSame([], glob($this->temporary->path('tally-*-*')), 'Temporary files are left.');
		self::assertSame([], $this->filesAside(), 'Files that were written aside are left.');
	}

	protected function tearDown(): void
	{
		foreach (array_keys($this->processes()) as $pid) {
			posix_kill($pid, SIGKILL);
		}
	}

	final protected function at(string $stage, string $code): void
	{
		$this->project->write("at-$stage.php", "<?php $code");
	}

	/**
	 * Their IDs are more than a pipe holds.
	 */
	final protected function addManyCases(): void
	{
		$this->project->write('benchmarks/ManyBench.php', <<<'PHP'
			<?php
			final class ManyBench
			{
				public static function many(): array
				{
					return array_fill(0, 8000, []);
				}

				#[Tally\Attribute\DataProvider('many')]
				public function benchIt(): void
				{
				}
			}
			PHP);
	}

	/**
	 * @param string $shell a script in which "$@" is the command
	 * @param array<string, string|null> $env
	 * @param list<string> $wrapper a command that runs the shell
	 */
	final protected function start(string $line, string $shell = 'exec "$@"', array $env = [], array $wrapper = []): Run
	{
		$command = [...$this->asUser, ...$wrapper, 'bash', '-c', $shell, 'bash', PHP_BINARY, "$this->package/bin/tally"];
		$env += ['TMPDIR' => $this->temporary->path()];
		if ($this->asUser !== []) {
			$env += ['HOME' => $this->project->path(), 'TALLY_BUILDS' => null, 'TALLY_CACHE_DIR' => null];
		}

		return new Run([...$command, ...explode(' ', $line)], $this->project->path(), $env);
	}

	/**
	 * @param array<string, string|null> $env
	 */
	final protected function tally(int $exitCode, string $line, string $shell = 'exec "$@"', array $env = []): Result
	{
		return self::finish($exitCode, $this->start($line, $shell, $env));
	}

	final protected static function finish(int $exitCode, Run $run): Result
	{
		self::assertExitCode($exitCode, $result = $run->wait());

		return $result;
	}

	/**
	 * @return array{int, int} the process that has called hold(), and its parent
	 */
	final protected function awaitHold(Run $run): array
	{
		$marker = $this->project->path('reached');
		$run->waitUntil(static fn (): bool => is_file($marker) && str_ends_with(file_get_contents($marker), "\n"));
		$pids = sscanf(file_get_contents($marker), '%d %d');
		unlink($marker);

		return $pids;
	}

	/**
	 * None of the user's code runs while a server starts, so a script before the real Valgrind does what hold() does, once.
	 *
	 * @return array<string, string> the environment for --engine=callgrind
	 */
	final protected function holdFirstValgrind(): array
	{
		$real = escapeshellarg(trim($this->project->run(['sh', '-c', 'command -v valgrind.bin || command -v valgrind'])->stdout));
		$this->project->write('tools/valgrind', <<<SH
			#!/bin/sh
			if [ "\$2" != --version ] && mkdir held 2>/dev/null; then
				echo \$\$ \$PPID >reached
				exec sleep 600
			fi
			exec $real "\$@"
			SH);
		chmod($this->project->path('tools/valgrind'), 0755);

		return ['PATH' => $this->project->path('tools') . ':' . getenv('PATH')];
	}

	final protected function letGo(): void
	{
		$this->project->write('go', '');
	}

	/**
	 * Permissions and the limit of processes do not bind root, so from here on another user runs a copy of the package.
	 */
	final protected function dropPrivileges(): void
	{
		if (posix_geteuid() !== 0) {
			return;
		}
		$this->package = $this->newProject()->path();
		$parts = 'bin build codspeed ext orchestrator php-lib composer.json Makefile';
		$copy = "tar -C \"\$1\" --exclude=build/obj -c $parts | tar -C \"\$2\" -x";
		self::assertExitCode(0, $this->project->run(['sh', '-c', $copy, 'sh', Project::checkout(), $this->package]));
		$user = random_int(40000, 60000);
		$owned = ['.', $this->temporary->path(), $this->package];
		self::assertExitCode(0, $this->project->run(['chown', '-R', "$user:$user", ...$owned]));
		$this->asUser = ['setpriv', "--reuid=$user", "--regid=$user", '--clear-groups'];
	}

	/**
	 * @param string $limit an option of prlimit
	 */
	final protected function limit(int $pid, string $limit): void
	{
		self::assertExitCode(0, $this->project->run([...$this->asUser, 'prlimit', "--pid=$pid", $limit]));
	}

	/**
	 * @return array<int, string> the command lines of all that runs in the project
	 */
	final protected function processes(): array
	{
		$found = [];
		foreach (glob('/proc/[0-9]*', GLOB_NOSORT) as $process) {
			if (@readlink("$process/cwd") === $this->project->path()) {
				$found[(int) basename($process)] = strtr((string) @file_get_contents("$process/cmdline"), "\0", ' ');
			}
		}

		return $found;
	}

	/**
	 * After SIGKILL nothing waits for them, so they take a moment to go.
	 */
	final protected function awaitEndOfProcesses(): void
	{
		for ($deadline = time() + 30; $this->processes() !== [] && time() < $deadline;) {
			usleep(2000);
		}
		self::assertSame([], $this->processes());
	}

	/**
	 * @return list<string>
	 */
	final protected function filesAside(): array
	{
		return [...glob($this->project->path('.tally-*')), ...glob($this->project->path('*/.tally-*'))];
	}

	/**
	 * @return array<string, string> all that accept may write
	 */
	final protected function sources(): array
	{
		$files = [...glob($this->project->path('benchmarks/*.php')), ...glob($this->project->path('tally.lock'))];

		return array_combine(array_map(basename(...), $files), array_map(file_get_contents(...), $files));
	}

	/**
	 * @return list<mixed> that member of each case in the JSON report
	 */
	final protected static function column(Result $result, string $member): array
	{
		return array_map(static fn (array $case): mixed => $case[$member] ?? null, $result->json()['cases']);
	}
}
