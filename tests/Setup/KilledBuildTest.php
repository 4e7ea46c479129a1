<?php declare(strict_types = 1);

namespace Tally\Tests\Setup;

use PHPUnit\Framework\Attributes\Group;
use PHPUnit\Framework\Attributes\TestWith;
use Tally\Tests\Support\Run;

#[Group('setup')]
final class KilledBuildTest extends LauncherTestCase
{
	#[TestWith([SIGTERM])]
	#[TestWith([SIGKILL])]
	public function testABuildEndsWithItsLauncherAndLeavesNothing(int $signal): void
	{
		$this->project->write('package/codspeed/Makefile', "all:\n\tmktemp; echo $$$$ >../../../compiler; exec sleep 600\n");
		$env = ['TALLY_CACHE_DIR' => 'cache', 'TMPDIR' => $this->project->path()] + Package::ENVIRONMENT;
		$run = new Run([PHP_BINARY, 'package/bin/tally'], $this->project->path(), $env);
		$run->waitUntil(fn (): bool => @filesize($this->project->path('compiler')) > 0);

		$run->signal($signal);

		self::assertExitCode(128 + $signal, $run->wait());
		// The build holds the lock until its last process has ended.
		self::assertExitCode(0, $this->project->run(['flock', 'cache/build.lock', 'true']));
		self::assertDirectoryDoesNotExist($this->project->path('cache/building'));
		self::assertSame(['.', '..', 'cache', 'compiler', 'package'], scandir($this->project->path()));
	}

	public function testTheNextRunClearsAWorkFolderUnlessABuildIsUsingIt(): void
	{
		mkdir($this->project->path('cache'), 0700);
		$this->project->write('cache/building/half.o', '');
		flock($lock = fopen($this->project->path('cache/build.lock'), 'ce'), LOCK_EX);

		self::assertExitCode(7, $this->launch(env: ['TALLY_CACHE_DIR' => 'cache']));
		self::assertFileExists($this->project->path('cache/building/half.o'));

		fclose($lock);
		self::assertExitCode(7, $this->launch(env: ['TALLY_CACHE_DIR' => 'cache']));
		self::assertDirectoryDoesNotExist($this->project->path('cache/building'));
	}
}
