<?php declare(strict_types = 1);

namespace Tally\Tests\Setup;

use PHPUnit\Framework\Attributes\Group;
use PHPUnit\Framework\Attributes\TestWith;
use Tally\Launcher\PackageManager;
use Tally\Launcher\Platform;

#[Group('setup')]
final class FailedBuildTest extends LauncherTestCase
{
	/**
	 * @param array<string, string> $env
	 * @param list<string> $missing
	 */
	#[TestWith([['CC' => 'no-such-compiler'], ['gcc']])]
	#[TestWith([['PKG_CONFIG_LIBDIR' => 'empty', 'PKG_CONFIG_PATH' => ''], ['valgrind', 'libuv', 'jansson', 'sqlite3']])]
	#[TestWith([['PATH' => 'empty', 'CC' => ''], ['gcc', 'make', 'pkg-config', 'valgrind', 'libuv', 'jansson', 'sqlite3']])]
	public function testNamesTheCommandThatInstallsWhatIsMissing(array $env, array $missing): void
	{
		$this->project->write('package/orchestrator/new.c', '');

		$result = $this->launch(env: $env);

		$command = PackageManager::of(Platform::release())->command($missing, posix_geteuid() === 0);
		self::assertExitCode(2, $result);
		self::assertSame(
			'Tally builds itself on first use, and cannot find: ' . implode(', ', $missing) . ". To install:\n\n  $command\n",
			$result->stderr,
		);
	}

	#[TestWith(["ID=ubuntu\nID_LIKE=debian", 'sudo apt-get update && sudo apt-get install -y make libuv1-dev'])]
	#[TestWith(["ID=\"rocky\"\nID_LIKE=\"rhel centos fedora\"", 'sudo dnf install -y make libuv-devel'])]
	#[TestWith(["NAME=\"Alpine Linux\"\nID=alpine", 'sudo apk add make libuv-dev'])]
	#[TestWith(["ID=manjaro\nID_LIKE=arch", 'sudo pacman -S --needed make libuv'])]
	#[TestWith(["ID=\"opensuse-leap\"\nID_LIKE=\"suse opensuse\"", 'sudo zypper install -y make libuv-devel'])]
	public function testTheCommandSuitsTheSystem(string $release, string $command): void
	{
		self::assertSame($command, PackageManager::of($release)->command(['make', 'libuv'], isRoot: false));
	}

	public function testShowsTheEndOfTheLogAndKeepsNothingHalfMade(): void
	{
		$this->project->write('package/codspeed/Makefile', "all:\n\tmkdir -p \$(OUT)/engine; seq 1000 1100; false\n");

		$result = $this->launch(env: ['TALLY_CACHE_DIR' => 'cache']);

		self::assertExitCode(2, $result);
		self::assertStringStartsWith('Tally builds its engine and orchestrator, into ', $result->stderr);
		self::assertStringContainsString("The end of {$this->project->path('cache/build.log')}:", $result->stderr);
		self::assertStringContainsString("\n  1100\n", $result->stderr);
		self::assertStringNotContainsString("\n  1000\n", $result->stderr);
		self::assertSame(['.', '..', 'build.lock', 'build.log', 'can-execute'], scandir($this->project->path('cache')));
	}

	public function testChangedHooksAreBuiltAgainAlone(): void
	{
		$this->project->write('package/build/build-tally-hooks.sh', 'echo no hooks today; exit 1');

		$result = $this->launch();

		self::assertExitCode(2, $result);
		self::assertStringStartsWith('Tally builds its extension for PHP ' . PHP_VERSION . ', into ', $result->stderr);
		self::assertStringContainsString('no hooks today', $result->stderr);
	}
}
