<?php declare(strict_types = 1);

namespace Tally\Tests\Cli;

use PHPUnit\Framework\Attributes\TestWith;
use Tally\Tests\Support\TestCase;

final class CompletionTest extends TestCase
{
	/** What is typed before the tab key, and the line after it. */
	private const LINES = [
		'ru' => 'run',
		'--vers' => '--version',
		'run --stri' => 'run --strict',
		'list --stri' => 'list --stri',
		'accept --dry' => 'accept --dry-run',
		'run --format=ju' => 'run --format=junit',
		'run --strict --engine ca' => 'run --strict --engine callgrind',
		'init --ci=gitl' => 'init --ci=gitlab',
		'completion z' => 'completion zsh',
		'history pr' => 'history prune',
		'history --mix=ha' => 'history --mix=hardware',
		'history import --he' => 'history import --help',
		'run --config=own' => 'run --config=own.php',
		'run --output=own' => 'run --output=own',
		'run --filter=own' => 'run --filter=own',
		'run --report=jun' => 'run --report=junit:',
		'run --report=junit:own' => 'run --report=junit:own.php',
		'compare --table own' => 'compare --table own.php',
	];

	/**
	 * The shell gets a terminal and real key presses. The command that it then runs records its arguments.
	 */
	#[TestWith(['bash', 'bash --norc', 'source completion'])]
	#[TestWith(['zsh', 'zsh -f', 'autoload compinit; compinit -u -D; source ./completion'])]
	#[TestWith(['zsh', 'zsh -f', 'cp completion _tally; fpath+=($PWD); autoload compinit; compinit -u -D'])]
	#[TestWith(['fish', 'fish --no-config --private', 'source completion'])]
	public function testTheTabKeyCompletes(string $shell, string $command, string $load): void
	{
		if ($this->project->run(['sh', '-c', "command -v $shell"])->exitCode !== 0) {
			self::markTestSkipped("There is no $shell. build/install-packages.sh --dev installs it.");
		}
		$keys = "$load\n" . implode(preg_filter('~.+~', "vendor/bin/tally $0\t\n", array_keys(self::LINES))) . "exit\n";
		$this->project
			->write('completion', $this->project->tally(['completion', $shell])->stdout)
			->write('keys', $keys)
			->write('own.php', '')
			->write('vendor/bin/tally', "#!/bin/sh\necho \"$*\" >>lines\n");
		chmod($this->project->path('vendor/bin/tally'), 0755);

		$result = $this->project->run(
			['sh', '-c', "script --quiet --return --command '$command' /dev/null <keys"],
			['HOME' => $this->project->path(), 'SHELL' => '/bin/sh', 'TERM' => 'dumb'],
		);

		self::assertExitCode(0, $result);
		self::assertSame(array_values(self::LINES), explode("\n", rtrim($this->project->read('lines'))), $result->stdout);
	}

	#[TestWith([['bsah'], '"tally completion" takes bash, zsh or fish, not "bsah". Did you mean "bash"?'])]
	#[TestWith([[], '"tally completion" takes one shell: bash, zsh or fish.'])]
	public function testAnUnknownShellIsRefused(array $operands, string $message): void
	{
		$result = $this->project->tally(['completion', ...$operands]);

		self::assertExitCode(2, $result);
		self::assertSame(['', "$message\n"], [$result->stdout, $result->stderr]);
	}
}
