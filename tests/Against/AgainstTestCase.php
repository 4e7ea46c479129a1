<?php declare(strict_types = 1);

namespace Tally\Tests\Against;

use Tally\Tests\Support\Project;
use Tally\Tests\Support\Result;
use Tally\Tests\Support\TestCase;

abstract class AgainstTestCase extends TestCase
{
	private ?Project $private = null;

	/**
	 * A PHP file that declares something with a loop of that many rounds. `%s` stands for the loop.
	 */
	final protected static function looping(string $declaration, int $rounds): string
	{
		return "<?php\n" . str_replace('%s', "for (\$i = 0; \$i < $rounds; \$i++);", $declaration) . "\n";
	}

	final protected static function loopingClass(string $name, int $rounds): string
	{
		[$namespace, $class] = explode('\\', $name);

		return self::looping("namespace $namespace; class $class { static function run() { %s } }", $rounds);
	}

	/**
	 * @param array<string, string> $bodies by the method's name after "bench"
	 */
	final protected static function benchmark(string $class, array $bodies): string
	{
		$methods = array_map(static fn ($name, $body): string => "function bench$name() { $body }", array_keys($bodies), $bodies);

		return "<?php\nclass $class\n{\n" . implode("\n", $methods) . "\n}\n";
	}

	/**
	 * @return array<string, array<string, mixed>> by the method's name after "bench"
	 */
	final protected static function cases(Result $result): array
	{
		$cases = $result->json()['cases'];

		return array_combine(preg_replace('~^.*::bench~', '', array_column($cases, 'id')), $cases);
	}

	/**
	 * @param array<string, string> $expected
	 */
	final protected static function assertStatuses(array $expected, Result $result): void
	{
		$statuses = array_map(static fn (array $case): string => $case['status'], self::cases($result));
		self::assertEquals($expected, $statuses, $result->describe());
		self::assertSame('', $result->stderr);
	}

	final protected static function assertIdentical(Result $result): void
	{
		self::assertExitCode(0, $result);
		foreach (self::cases($result) as $name => $case) {
			self::assertNotNull($case['measured'], $name);
			self::assertSame($case['expected'], $case['measured'], $name);
		}
	}

	final protected static function assertRefused(string $message, Result $result): void
	{
		self::assertExitCode(2, $result);
		self::assertStringContainsString($message, $result->stderr);
	}

	/**
	 * Keeps the machine's settings of git and Composer, its cache and its other runs out of the test.
	 *
	 * @return array<string, string>
	 */
	final protected function environment(): array
	{
		$this->private ??= $this->newProject();

		return [
			'COMPOSER_HOME' => $this->private->path('composer'),
			'COMPOSER_DISABLE_NETWORK' => '1',
			'COMPOSER_ALLOW_SUPERUSER' => '1',
			'GIT_CONFIG_GLOBAL' => '/dev/null',
			'GIT_ALLOW_PROTOCOL' => 'file',
			'GIT_AUTHOR_NAME' => 'Test',
			'GIT_AUTHOR_EMAIL' => 'test@example.com',
			'GIT_COMMITTER_NAME' => 'Test',
			'GIT_COMMITTER_EMAIL' => 'test@example.com',
			'TALLY_CACHE_DIR' => $this->private->path('cache'),
			'TMPDIR' => $this->private->path(),
		];
	}

	final protected function shell(string $script, ?Project $project = null): string
	{
		$result = ($project ?? $this->project)->run(['sh', '-ec', $script], $this->environment());
		self::assertExitCode(0, $result);

		return trim($result->stdout);
	}

	/**
	 * @param array<string, string> $files
	 */
	final protected function write(array $files, ?Project $project = null): void
	{
		foreach ($files as $path => $text) {
			($project ?? $this->project)->write($path, $text);
		}
	}

	/**
	 * @param array<string, string> $files
	 */
	final protected function commit(array $files, string $subject = 'Change', ?Project $project = null): void
	{
		$this->write($files, $project);
		$this->shell("test -e .git || git init -qb main; git add -A; git commit -q --allow-empty -m '$subject'", $project);
	}

	/**
	 * @param list<string> $args
	 * @param array<string, string|null> $env
	 */
	final protected function tally(array $args, array $env = [], string $folder = '.'): Result
	{
		$command = ['/usr/bin/env', '-C', $folder, PHP_BINARY, Project::checkout('bin/tally'), ...$args];

		return $this->project->run($command, $env + $this->environment());
	}

	final protected function against(string $ref, string ...$args): Result
	{
		return $this->tally(['run', "--against=$ref", '--format=json', ...$args]);
	}
}
