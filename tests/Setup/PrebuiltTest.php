<?php declare(strict_types = 1);

namespace Tally\Tests\Setup;

use PHPUnit\Framework\Attributes\Group;
use PHPUnit\Framework\Attributes\TestWith;
use Tally\Launcher\Glibc;
use Tally\Launcher\Part;
use Tally\Launcher\Platform;

/**
 * How the launcher treats the builds of a release. tests/Release has real ones.
 */
#[Group('setup')]
final class PrebuiltTest extends LauncherTestCase
{
	private const CACHE = ['TALLY_CACHE_DIR' => 'cache'];

	protected function setUp(): void
	{
		parent::setUp();
		Package::pretendReleased($this->project->path('package'));
	}

	public function testRunsThemInPlaceWithoutReadingTheSources(): void
	{
		$this->project->run(['rm', '-r', 'package/orchestrator', 'package/ext']);

		$received = self::received($this->launch());

		self::assertSame($this->packaged(Part::Programs), $received['TALLY_BUILDS']);
		self::assertSame($this->packaged(Part::Hooks), $received['TALLY_HOOKS']);
	}

	public function testBuildsEverythingOnAnOlderGlibc(): void
	{
		Package::pretendReleased($this->project->path('package'), glibc: '2.100');

		$result = $this->launch(env: ['CC' => 'no-such-compiler']);

		self::assertExitCode(2, $result);
		self::assertStringStartsWith(
			"The builds of this release need glibc 2.100 or later, which PHP does not run on.\nTally builds itself on first use",
			$result->stderr,
		);
	}

	public function testBuildsOnlyTheExtensionForAnotherPhp(): void
	{
		unlink($this->packaged(Part::Hooks));
		$this->project->write('package/build/build-tally-hooks.sh', 'mkdir -p "${1%/*}"; echo made >"$1"');

		$result = $this->launch();

		$extension = 'its extension for PHP ' . PHP_VERSION;
		self::assertStringStartsWith(
			"This release does not bring $extension (" . Platform::abi() . ").\nTally builds $extension, into",
			$result->stderr,
		);
		self::assertSame($this->packaged(Part::Programs), self::received($result)['TALLY_BUILDS']);
		self::assertStringEqualsFile(self::received($result)['TALLY_HOOKS'], "made\n");
	}

	public function testKnowsTheVersionOfGlibcAndTellsItFromMusl(): void
	{
		[$major, $minor] = sscanf($this->project->run(['getconf', 'GNU_LIBC_VERSION'])->stdout, 'glibc %d.%d');
		self::assertTrue(Glibc::current()->offers('2.17'));
		self::assertFalse(Glibc::current()->offers("$major." . ($minor + 1)));

		$this->project->write('lib/ld.so', '')->write('lib/libc.so.6', "\0GLIBC_2.4\0GLIBC_2.34\0GLIBC_PRIVATE\0");
		$glibc = Glibc::of($this->project->path('lib/ld.so'), '');
		self::assertSame([true, true, false], array_map($glibc->offers(...), ['2.5', '2.34', '2.35']));
		self::assertFalse(Glibc::of($this->project->path('lib/ld.so'), "r-xp 0 0:1 2 /lib/ld-musl-x86_64.so.1\n")->offers('2.5'));
		self::assertFalse(Glibc::of($this->project->path('lib/missing.so'), '')->offers('2.5'));
	}

	public function testADamagedRecordIsNamed(): void
	{
		Package::pretendReleased($this->project->path('package'), id: '../elsewhere');

		$result = $this->launch();

		self::assertExitCode(2, $result);
		self::assertStringContainsString('release.json is damaged', $result->stderr);
	}

	public function testCopiesThemOnceWhenTheyLostTheirExecuteBits(): void
	{
		$received = $this->launchFromCache();
		$inode = fileinode("$received[TALLY_BUILDS]/tally");

		self::assertStringStartsWith($this->project->path('cache/builds/'), $received['TALLY_BUILDS']);
		self::assertStringStartsWith($this->project->path('cache/builds/'), $received['TALLY_HOOKS']);
		link("$received[TALLY_BUILDS]/tally", $this->project->path('keeps the inode'));
		$this->launchFromCache();
		clearstatcache();
		self::assertSame($inode, fileinode("$received[TALLY_BUILDS]/tally"));
	}

	#[TestWith(['chmod 777 builds'])]
	#[TestWith(['chmod 777 builds/*-linux-*'])]
	#[TestWith(['chmod 777 builds/*/tally'])]
	#[TestWith(['chmod 666 builds/*/engine/tally-engine && chmod u+x builds/*/engine/tally-engine'])]
	#[TestWith(['mv builds ../elsewhere && ln -s ../elsewhere builds'])]
	#[TestWith(['chmod 777 builds && ln -sf ../victim build.lock'])]
	public function testReplacesABuildThatSomeoneElseCouldHaveWritten(string $exposure): void
	{
		file_put_contents($this->launchFromCache()['TALLY_BUILDS'] . '/tally', "#!/bin/sh\nexit 99\n");
		self::assertExitCode(0, $this->project->run(['sh', '-c', "cd cache && $exposure"]));

		self::assertExitCode(7, $this->launch(env: self::CACHE));
		self::assertFileDoesNotExist($this->project->path('victim'));
	}

	public function testANewBuildRemovesThoseUnusedForAMonth(): void
	{
		foreach (['a1', 'b2', 'c3'] as $id) {
			$this->launchFromCache($id);
		}
		$this->project->write('cache/builds/notes', '');
		$this->project->run(['sh', '-c', 'touch -d "31 days ago" cache/builds/* && touch -d "29 days ago" cache/builds/c3-*']);

		$this->launchFromCache('b2');
		$this->launchFromCache('d4');

		$kept = preg_replace('~-.*~', '', array_map(basename(...), glob($this->project->path('cache/builds/*'))));
		self::assertSame(['b2', 'b2', 'c3', 'c3', 'd4', 'd4', 'notes'], $kept);
	}

	private function packaged(Part $part): string
	{
		return $this->project->path('package/' . $part->output());
	}

	/**
	 * @return array<string, string>
	 */
	private function launchFromCache(string $id = 'abc'): array
	{
		Package::pretendReleased($this->project->path('package'), id: $id);
		chmod($this->packaged(Part::Programs) . '/tally', 0444);
		$result = $this->launch(env: self::CACHE);
		self::assertSame('', $result->stderr);

		return self::received($result);
	}
}
