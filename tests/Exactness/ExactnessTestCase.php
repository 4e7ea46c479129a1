<?php declare(strict_types = 1);

namespace Tally\Tests\Exactness;

use Tally\Tests\Running\RunningTestCase;
use Tally\Tests\Support\Project;

abstract class ExactnessTestCase extends RunningTestCase
{
	private const MODES = [
		'no opcache' => ['opcache.enable_cli=0'],
		'opcache' => ['opcache.enable_cli=1', 'opcache.jit=disable'],
		'JIT' => ['opcache.enable_cli=1', 'opcache.jit=tracing', 'opcache.jit_buffer_size=16M'],
	];

	private string $php;

	public static function setUps(): iterable
	{
		foreach (['this PHP', 'PHP 8.5'] as $php) {
			foreach (self::MODES as $mode => $entries) {
				yield "$php, $mode" => [$php, $entries];
			}
		}
	}

	/**
	 * @param list<string> $entries
	 */
	final protected function prepare(Project $project, string $php, array $entries): Project
	{
		$this->php = $php === 'this PHP' ? PHP_BINARY : Project::checkout('build/obj/php-8.5/bin/php');
		if (!is_executable($this->php)) {
			self::markTestSkipped('There is no PHP 8.5. build/install-packages.sh --dev installs it with micromamba.');
		}
		self::configure(self::fill($project, 'exact'), '->withIniEntries(' . var_export($entries, true) . ')');

		return $project;
	}

	/**
	 * @param list<string> $options
	 * @param array<string, string|null> $env
	 * @param list<string> $wrapper
	 * @return array<string, array<string, int>> the numbers, by ID
	 */
	final protected function numbers(Project $project, array $options = [], array $env = [], array $wrapper = []): array
	{
		$command = [...$wrapper, $this->php, Project::checkout('bin/tally'), 'run', '--format=json', ...$options];
		$result = $project->run($command, $env);
		self::assertExitCode(0, $result);

		return array_column($result->json()['cases'], 'measured', 'id');
	}
}
