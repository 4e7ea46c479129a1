<?php declare(strict_types = 1);

namespace Tally\Tests\Engine;

use Tally\Tests\Running\RunningTestCase;

abstract class EngineTestCase extends RunningTestCase
{
	/**
	 * Writes the class WorkBench, whose methods have $this->meter and may call spin() and fork().
	 *
	 * @param array<string, string> $bodies by what follows "bench" in the names of their methods
	 */
	final protected function writeBenchmarks(array $bodies, string $members = ''): void
	{
		foreach ($bodies as $name => $body) {
			$members .= "\npublic function bench$name(): void { $body }";
		}
		self::configure($this->project, '');
		$this->project->write('WorkBench.php', <<<PHP
			<?php
			function spin(int \$rounds): void { while (\$rounds--); }

			function fork(Closure \$work): void {
				if (!pcntl_fork()) { \$work(); exit; }
				pcntl_wait(\$status);
			}

			final class WorkBench {
				public function __construct(private Tally\Meter \$meter) {}
				$members
			}
			PHP);
	}

	/**
	 * @param list<string> $options
	 * @return array<string, array<string, mixed>> by the names given to writeBenchmarks()
	 */
	final protected function runBenchmarks(array $options = [], int $exitCode = 0): array
	{
		$cases = self::cases($this->project->tally(['run', '--format=json', ...$options]), $exitCode);

		return array_combine(str_replace('WorkBench::bench', '', array_keys($cases)), $cases);
	}

	/**
	 * Builds a program of the folder programs/ and returns its path.
	 */
	final protected function compile(string ...$arguments): string
	{
		$command = ['env', '-C', __DIR__ . '/programs', 'cc', '-O1', '-pthread', '-o', $this->project->path('program')];
		self::assertExitCode(0, $this->project->run([...$command, ...$arguments]));

		return $this->project->path('program');
	}
}
