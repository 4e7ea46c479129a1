<?php declare(strict_types = 1);

namespace Tally\Tests\Cli;

use PHPUnit\Framework\Attributes\TestWith;
use Tally\Tests\Discovery\SuiteTestCase;
use Tally\Tests\Support\Project;

final class UsageTest extends SuiteTestCase
{
	public function testVersion(): void
	{
		$this->assertOutcome([0, "Tally 0.1.0\n", ''], '--version');
	}

	public function testHelpDoesNotLoadTheProject(): void
	{
		$this->writeCode('tally.php', 'exit(3);');
		$help = $this->project->tally(['list', '--help'])->stdout;

		self::assertStringStartsWith("List the IDs of the cases.\n\nUsage: tally list [options] [<path>...]\n", $help);
		$this->assertOutcome([0, $help, ''], 'help', 'list');
		$this->assertOutcome([0, $this->project->tally([])->stdout, ''], '--help');
	}

	public function testTheManualHasEveryCommandAndOption(): void
	{
		$manual = file_get_contents(Project::checkout('docs/commands.md'));
		preg_match_all('~^  ([a-z]+)  ~m', $this->project->tally(['--help'])->stdout, $commands);

		self::assertContains('run', $commands[1]);
		foreach ($commands[1] as $command) {
			self::assertStringContainsString("`tally $command", $manual);
			preg_match_all('~^  (--[a-z-]+)~m', $this->project->tally([$command, '--help'])->stdout, $options);
			foreach ($options[1] as $option) {
				self::assertStringContainsString("`$option", $manual);
			}
		}
	}

	#[TestWith(['lsit', 'Unknown command "lsit". Did you mean "list"?'])]
	#[TestWith(['version', 'Unknown command "version". Did you mean "--version"?'])]
	#[TestWith(["\e[2J", 'Unknown command "\x1B[2J". "tally --help" lists the commands.'])]
	#[TestWith(['SortBench.php', 'A path goes after a command, like "tally run SortBench.php".'])]
	#[TestWith(['list --filer=x', 'Unknown option "--filer". Did you mean "--filter"?'])]
	#[TestWith(['list --jobs=2', '"tally list" does not take --jobs.'])]
	#[TestWith(['init --ci=gitlba', '--ci takes github|gitlab, not "gitlba". Did you mean "gitlab"?'])]
	public function testMistakes(string $line, string $message): void
	{
		$this->assertRefused($message, ...explode(' ', $line));
	}
}
