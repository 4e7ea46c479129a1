<?php declare(strict_types = 1);

namespace Tally\Tests\Setup;

use PHPUnit\Framework\Attributes\Group;
use PHPUnit\Framework\Attributes\TestWith;
use Tally\Launcher\Part;
use Tally\Tests\Support\Project;

#[Group('setup')]
final class HandOverTest extends LauncherTestCase
{
	#[TestWith([''])]
	#[TestWith(['pcntl_exec'])]
	#[TestWith(['putenv,proc_open'])]
	#[TestWith(['putenv,pcntl_exec,posix_geteuid,posix_getgrgid,posix_getpwuid'])]
	public function testPassesArgumentsAndPathsThroughASymlink(string $disabled): void
	{
		symlink('package/bin/tally', $this->project->path('link'));

		$result = $this->launch(["-ddisable_functions=$disabled", 'link', 'run', 'a b', '', '--help'], ['EMPTY' => '']);

		$expected = [
			'arguments' => '<run><a b><><--help>',
			'TALLY_PHP' => PHP_BINARY,
			'TALLY_HOME' => $this->project->path('package'),
			'TALLY_BUILDS' => $this->project->path('package/' . Part::Programs->output()),
			'TALLY_HOOKS' => $this->project->path('package/' . Part::Hooks->output()),
			'TALLY_AUTOLOAD' => '',
			'TALLY_COMMAND' => 'link',
			'EMPTY' => '',
		];
		self::assertEquals($expected, array_intersect_key(self::received($result), $expected));
		self::assertSame('', $result->stderr);
	}

	#[TestWith([''])]
	#[TestWith(['pcntl_exec'])]
	public function testReportsADeathBySignal(string $disabled): void
	{
		self::assertExitCode(128 + SIGTERM, $this->launch(["-ddisable_functions=$disabled", 'package/bin/tally', 'die']));
	}

	#[TestWith(['pcntl_exec,proc_open', 'proc_open'])]
	#[TestWith(['phpinfo', 'phpinfo'])]
	public function testNamesADisabledFunctionThatItNeeds(string $disabled, string $named): void
	{
		$result = $this->launch(["-ddisable_functions=$disabled", 'package/bin/tally']);

		self::assertExitCode(2, $result);
		self::assertStringStartsWith("Tally needs $named(), which disable_functions turns off.", $result->stderr);
	}

	public function testPassesOnTheAutoloaderOfComposersProxyWithoutLoadingIt(): void
	{
		$this->project
			->write('tools/autoload.php', '<?php exit(99);')
			->write('proxy', '<?php $_composer_autoload_path = "package/../tools/autoload.php"; include "package/bin/tally";');

		self::assertSame($this->project->path('tools/autoload.php'), self::received($this->launch(['proxy']))['TALLY_AUTOLOAD']);
	}

	public function testListsTheIniFilesAndUsesTheHooksThatOneLoads(): void
	{
		$this->project
			->write('php.ini', '')
			->write('ini/a, b.ini', '')
			->write('ini/hooks.ini', 'extension="' . Project::checkout(Part::Hooks->output()) . '"');

		$received = self::received(
			$this->launch(['-c', 'php.ini', 'package/bin/tally'], ['PHP_INI_SCAN_DIR' => $this->project->path('ini')]),
		);

		self::assertSame('', $received['TALLY_HOOKS']);
		self::assertSame(
			array_map($this->project->path(...), ['php.ini', 'ini/a, b.ini', 'ini/hooks.ini']),
			explode("\n", $received['TALLY_INI_FILES']),
		);
	}

	public function testTallyBuildsChoosesOtherPrograms(): void
	{
		$this->project->run(['cp', '-R', 'package/' . Part::Programs->output(), 'other']);

		$result = $this->launch(env: ['TALLY_BUILDS' => 'other']);

		self::assertSame($this->project->path('other'), self::received($result)['TALLY_BUILDS']);
	}

	public function testTallyBuildsMustHoldThePrograms(): void
	{
		$result = $this->launch(env: ['TALLY_BUILDS' => 'package']);

		self::assertExitCode(2, $result);
		self::assertStringStartsWith('TALLY_BUILDS names package, which must hold', $result->stderr);
	}
}
