<?php declare(strict_types = 1);

namespace Tally\Tests\Setup;

use Tally\Launcher\Files;
use Tally\Launcher\Part;
use Tally\Tests\Support\Project;

/**
 * Copies of the package as a user gets it from git: the checkout's sources, and no builds.
 */
final readonly class Package
{
	/** What would lead the launcher to builds, or to a cache, other than those that a test has set up. */
	public const ENVIRONMENT = ['TALLY_BUILDS' => null, 'TALLY_CACHE_DIR' => null, 'XDG_CACHE_HOME' => null, 'HOME' => null];

	public static function copyTo(string $folder): void
	{
		$paths = ['bin', 'build', 'codspeed/LICENSE', 'composer.json', 'Makefile', 'php-lib'];
		$files = Files::below(Project::checkout(), $paths, skip: 'build/obj');
		foreach (Part::cases() as $part) {
			array_push($files, ...$part->sources(Project::checkout()));
		}
		foreach (array_unique($files) as $file) {
			if (!is_dir(dirname("$folder/$file"))) {
				mkdir(dirname("$folder/$file"), 0755, true);
			}
			copy(Project::checkout($file), "$folder/$file");
		}
	}

	/**
	 * Gives a copy the stamped builds that `make codspeed generator` would, but with a shell script for an orchestrator.
	 */
	public static function pretendBuilt(string $folder, string $script): void
	{
		$programs = "$folder/" . Part::Programs->output();
		mkdir("$programs/engine", 0755, true);
		$hooks = "$folder/" . Part::Hooks->output();
		foreach (["$programs/tally", "$programs/engine/tally-engine", "$programs/tally-load", $hooks] as $file) {
			file_put_contents($file, "#!/bin/sh\n$script\n");
			chmod($file, 0755);
		}
		foreach (Part::cases() as $part) {
			file_put_contents($part->stamp("$folder/{$part->output()}"), $part->hash($folder) . "\n");
		}
	}

	/**
	 * Turns those builds into a release's.
	 */
	public static function pretendReleased(string $folder, string $glibc = '2.17', string $id = 'abc'): void
	{
		$programs = "$folder/" . Part::Programs->output();
		array_map(unlink(...), glob("$programs/*.stamp"));
		file_put_contents("$programs/release.json", json_encode(['glibc' => $glibc, 'id' => $id]));
	}
}
