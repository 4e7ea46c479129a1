<?php declare(strict_types = 1);

namespace Tally\Launcher;

/**
 * The builds that a release brings for this platform. They were checked against the sources when it was made, so the
 * launcher does not read the sources.
 *
 * @internal
 */
final readonly class Release
{
	/**
	 * @param string $id a hash of the builds
	 * @param string $glibc the oldest version that they run on
	 */
	private function __construct(private string $home, public string $id, private string $glibc)
	{
	}

	public static function find(string $home): ?self
	{
		$path = "$home/" . Part::Programs->output() . '/release.json';
		if (!is_file($path)) {
			return null;
		}
		$facts = (array) json_decode((string) @file_get_contents($path), true);
		[$id, $glibc] = [$facts['id'] ?? null, $facts['glibc'] ?? null];
		if (!is_string($id) || preg_match('~^[0-9a-f]+$~D', $id) !== 1 || !is_string($glibc)) {
			throw new SetupException("$path is damaged. Run: composer reinstall tally/tally");
		}

		return new self($home, $id, $glibc);
	}

	/**
	 * Whether the package brings all builds for this version of PHP as images and CI services have it: not thread safe,
	 * and no debug build.
	 */
	public static function servesUsualPhp(string $home, string $platform): bool
	{
		$builds = "$home/codspeed/$platform";
		$abi = Platform::formatAbi(Platform::api(), threadSafe: false, debug: false);

		return is_file("$builds/release.json") && is_file("$builds/tally_hooks-$abi.so");
	}

	/**
	 * @return string|null why the part has to be built from source
	 */
	public function obstacleTo(Part $part, Glibc $glibc): ?string
	{
		return match (true) {
			!$glibc->offers($this->glibc)
				=> "The builds of this release need glibc $this->glibc or later, which PHP does not run on.",
			!file_exists($this->pathOf($part)) => "This release does not bring {$part->describe()}"
				. ($part === Part::Hooks ? ' (' . Platform::abi() . ').' : '.'),
			default => null,
		};
	}

	public function pathOf(Part $part): string
	{
		return "$this->home/{$part->output()}";
	}

	/**
	 * Unpacking may have lost the execute bits. On a noexec mount, not even the extension can be loaded.
	 */
	public function runsInPlace(Part $part): bool
	{
		return Part::Programs->isAt($this->pathOf(Part::Programs)) && $part->isAt($this->pathOf($part));
	}

	/**
	 * @param list<Part> $parts
	 */
	public function copy(array $parts, string $work): void
	{
		foreach ($parts as $part) {
			// The other parts lie in the folder of the programs.
			$paths = $part === Part::Programs ? ["{$part->output()}/tally", "{$part->output()}/engine"] : [$part->output()];
			$files = Files::below($this->home, $paths);
			Files::copy($this->home, $files, $work);
			foreach ($files as $file) {
				chmod("$work/$file", 0700);
			}
		}
	}
}
