<?php declare(strict_types = 1);

namespace Tally\Tests\Setup;

use Tally\Tests\Support\Result;
use Tally\Tests\Support\Run;
use Tally\Tests\Support\TestCase;

/**
 * Tests of a copy of the package, in package/, whose orchestrator only reports what it was given.
 */
abstract class LauncherTestCase extends TestCase
{
	private const ORCHESTRATOR = <<<'SH'
		[ "$1" != die ] || kill -TERM $$
		printf 'arguments=%s\0' "$(printf '<%s>' "$@")"
		/usr/bin/env -0
		exit 7
		SH;

	protected function setUp(): void
	{
		Package::copyTo($this->project->path('package'));
		Package::pretendBuilt($this->project->path('package'), self::ORCHESTRATOR);
	}

	/**
	 * @param list<string> $arguments those of PHP
	 * @param array<string, string|null> $env
	 */
	final protected function launch(array $arguments = ['package/bin/tally'], array $env = [], string $folder = ''): Result
	{
		$env += ['TMPDIR' => $this->project->path()] + Package::ENVIRONMENT;

		return (new Run([PHP_BINARY, ...$arguments], $this->project->path($folder), $env))->wait();
	}

	/**
	 * @return array<string, string> the orchestrator's environment, and its arguments
	 */
	final protected static function received(Result $result): array
	{
		self::assertExitCode(7, $result);
		preg_match_all('~([^=\0]+)=([^\0]*)\0~', $result->stdout, $matches);

		return array_combine($matches[1], $matches[2]);
	}
}
