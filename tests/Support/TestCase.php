<?php declare(strict_types = 1);

namespace Tally\Tests\Support;

use PHPUnit\Framework\Attributes\After;
use PHPUnit\Framework\Attributes\Before;

/**
 * Gives each test an empty project, and removes it afterwards.
 */
abstract class TestCase extends \PHPUnit\Framework\TestCase
{
	protected Project $project;

	/** @var list<Project> */
	private array $projects = [];

	/**
	 * Shows the command's output when it fails.
	 */
	final protected static function assertExitCode(int $expected, Result $result): void
	{
		self::assertSame($expected, $result->exitCode, $result->describe());
	}

	final protected function assertActionlintPasses(string ...$workflows): void
	{
		$env = ['PATH' => Project::checkout('build/obj/actionlint/bin') . ':' . getenv('PATH')];
		if (getenv('CI') !== 'true' && $this->project->run(['sh', '-c', 'command -v actionlint'], $env)->exitCode !== 0) {
			self::markTestSkipped('There is no actionlint. With micromamba, build/install-packages.sh --dev installs it.');
		}
		self::assertExitCode(0, $this->project->run(['env', 'actionlint', ...$workflows], $env));
	}

	/**
	 * A further project, for a test that needs two, or one with an awkward name.
	 */
	final protected function newProject(string $name = 'tally-test'): Project
	{
		return $this->projects[] = new Project($name);
	}

	#[Before]
	final protected function createProject(): void
	{
		$this->project = $this->newProject();
	}

	#[After]
	final protected function removeProjects(): void
	{
		foreach ($this->projects as $project) {
			$project->remove();
		}
	}
}
