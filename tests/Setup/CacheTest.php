<?php declare(strict_types = 1);

namespace Tally\Tests\Setup;

use PHPUnit\Framework\Attributes\Group;
use PHPUnit\Framework\Attributes\TestWith;

#[Group('setup')]
final class CacheTest extends LauncherTestCase
{
	public function testTakesTheFirstPlaceThatIsSet(): void
	{
		$env = array_map($this->project->path(...), ['TALLY_CACHE_DIR' => 'own', 'XDG_CACHE_HOME' => 'xdg', 'HOME' => 'h ö%']);

		foreach (['own', 'xdg/tally', 'h ö%/.cache/tally', 'tally-' . posix_geteuid()] as $expected) {
			self::assertSame($this->project->path($expected), self::received($this->launch(env: $env))['TALLY_CACHE']);
			self::assertSame(0700, fileperms($this->project->path($expected)) & 0777);
			array_shift($env);
		}
	}

	#[TestWith(['shared/cache', 0777, false])]
	#[TestWith(['shared/cache', 01777, false])]
	#[TestWith(['shared', 0777, false])]
	#[TestWith(['shared', 01777, true])]
	public function testUsesAFolderOnlyIfNobodyElseCanChangeIt(string $folder, int $mode, bool $isUsed): void
	{
		mkdir($this->project->path('shared/cache'), 0700, true);
		chmod($this->project->path($folder), $mode);

		$result = $this->launch(env: ['TALLY_CACHE_DIR' => 'shared/cache']);

		$expected = $this->project->path($isUsed ? 'shared/cache' : 'tally-' . posix_geteuid());
		self::assertSame($expected, self::received($result)['TALLY_CACHE']);
		self::assertSame(!$isUsed, str_contains($result->stderr, 'Tally ignores TALLY_CACHE_DIR'));
	}

	public function testIsNeededOnlyForBuilding(): void
	{
		$this->project->write('tally-' . posix_geteuid(), 'not a folder');
		self::assertSame('', self::received($this->launch())['TALLY_CACHE']);

		$this->project->write('package/orchestrator/new.c', '');
		$result = $this->launch();

		self::assertExitCode(2, $result);
		self::assertStringContainsString('Set TALLY_CACHE_DIR', $result->stderr);
	}
}
