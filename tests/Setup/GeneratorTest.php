<?php declare(strict_types = 1);

namespace Tally\Tests\Setup;

use PHPUnit\Framework\Attributes\Group;
use Tally\Launcher\PackageManager;
use Tally\Launcher\Part;
use Tally\Launcher\Platform;

/**
 * When the launcher builds the load generator, and what it tells the orchestrator if it cannot.
 */
#[Group('setup')]
final class GeneratorTest extends LauncherTestCase
{
	private const MAKEFILE = "all:\n\tmkdir -p \$(OUT) && echo made >\$(OUT)/tally-load && chmod +x \$(OUT)/tally-load\n";
	private const NO_LIBRARIES = ['PKG_CONFIG_LIBDIR' => 'libraries', 'PKG_CONFIG_PATH' => ''];

	public function testOnlyACommandThatMakesRequestsBuildsItAndOnlyOnce(): void
	{
		self::assertSame([$this->packaged(), '', ''], $this->provide('load'));
		$this->project->write('package/generator/Makefile', self::MAKEFILE);

		foreach (['run load', 'load --help', 'machine -h', 'help load', '--version machine'] as $arguments) {
			self::assertSame(['', '', ''], $this->provide($arguments), $arguments);
		}
		self::assertSame(['', 'It will be built on first use.', ''], $this->provide('doctor'));
		[$path, , $stderr] = $this->provide('load --quick');

		self::assertSame("Tally builds its load generator, into {$this->project->path('cache')}. This happens once.\n", $stderr);
		self::assertStringEqualsFile($path, "made\n");
		foreach (['load', 'machine', 'doctor'] as $command) {
			self::assertSame([$path, '', ''], $this->provide($command), $command);
		}
	}

	public function testAChangeToASharedSourceChangesItsHash(): void
	{
		$before = Part::Generator->hash($this->project->path('package'));

		$this->project->write('package/orchestrator/base/buffer.c', '');

		self::assertNotSame($before, Part::Generator->hash($this->project->path('package')));
	}

	public function testTheOrchestratorStillStartsAndLearnsWhatIsMissing(): void
	{
		unlink($this->packaged());
		$this->pretendInstalled(['libuv' => '1.44', 'jansson' => '2.14']);
		$command = PackageManager::of(Platform::release())->command(['libcurl', 'libssl'], posix_geteuid() === 0);
		$problem = 'Tally builds its load generator on first use, and cannot find: libcurl 7.80 or later, libssl. '
			. "To install:\n\n  $command";

		self::assertSame(['', '', ''], $this->provide('run', self::NO_LIBRARIES));
		foreach (['load', 'machine', 'doctor'] as $name) {
			self::assertSame(['', $problem, ''], $this->provide($name, self::NO_LIBRARIES), $name);
		}

		$this->pretendInstalled(['libssl' => '3.0.7', 'libcurl' => '7.76.1']);
		[, $problem] = $this->provide('load', self::NO_LIBRARIES);
		self::assertStringContainsString('cannot find: libcurl 7.80 or later. ', $problem);
		self::assertStringContainsString("\n\nlibcurl 7.76.1 is installed. ", $problem);

		$this->project->write('package/generator/Makefile', "all:\n\t@echo no generator today; false\n");
		self::assertStringContainsString("\n  no generator today\n", $this->provide('machine')[1]);
	}

	public function testTallyBuildsMayHoldAnother(): void
	{
		$this->project->run(['cp', '-R', dirname($this->packaged()), 'other']);

		self::assertSame($this->project->path('other/tally-load'), $this->provide('load', ['TALLY_BUILDS' => 'other'])[0]);
		unlink($this->project->path('other/tally-load'));
		self::assertSame($this->packaged(), $this->provide('load', ['TALLY_BUILDS' => 'other'])[0]);
	}

	public function testThatOfAReleaseRunsInPlaceOrFromACopy(): void
	{
		Package::pretendReleased($this->project->path('package'));
		$this->project->run(['rm', '-r', 'package/generator']);
		self::assertSame([$this->packaged(), '', ''], $this->provide('load'));

		chmod($this->packaged(), 0444);
		$this->project->write('cache/builds/f0-tally-load', '');
		touch($this->project->path('cache/builds/f0-tally-load'), strtotime('-31 days'));

		self::assertSame([$copy = $this->project->path('cache/builds/abc-tally-load'), '', ''], $this->provide('load'));
		self::assertFileEquals($this->packaged(), $copy);
		self::assertSame([$copy], glob($this->project->path('cache/builds/*')));
	}

	public function testAReleaseWithoutOneHasItCompiled(): void
	{
		Package::pretendReleased($this->project->path('package'));
		unlink($this->packaged());
		$this->project->write('package/generator/Makefile', self::MAKEFILE);

		[$path, , $stderr] = $this->provide('load');

		self::assertStringStartsWith("This release does not bring its load generator.\nTally builds its load generator", $stderr);
		self::assertStringEqualsFile($path, "made\n");
	}

	private function packaged(): string
	{
		return $this->project->path('package/' . Part::Generator->output());
	}

	/**
	 * @param array<string, string> $versions
	 */
	private function pretendInstalled(array $versions): void
	{
		foreach ($versions as $name => $version) {
			$this->project->write("libraries/$name.pc", "Name: $name\nDescription: -\nVersion: $version\n");
		}
	}

	/**
	 * @param array<string, string> $env
	 * @return array{string, string, string} the generator, why there is none, and what the launcher printed
	 */
	private function provide(string $arguments, array $env = []): array
	{
		$result = $this->launch(['package/bin/tally', ...explode(' ', $arguments)], $env + ['TALLY_CACHE_DIR' => 'cache']);
		$received = self::received($result);

		return [$received['TALLY_GENERATOR'], $received['TALLY_NO_GENERATOR'], $result->stderr];
	}
}
