<?php declare(strict_types = 1);

namespace Tally\Launcher;

/**
 * Decides which build of each part is used: the user's choice, else the package's own, else the cache's.
 *
 * @internal
 */
final readonly class Builds
{
	public function __construct(private string $home, private ?string $cache)
	{
	}

	/**
	 * Builds what is missing.
	 *
	 * @return array<string, string> the absolute path of each part, by its value; empty for hooks that PHP has loaded
	 */
	public function provide(): array
	{
		$paths = [];
		$fromCache = [];
		foreach (Part::cases() as $part) {
			$path = self::chosen($part);
			if ($path === null) {
				$hash = $part->hash($this->home);
				$path = $this->packaged($part, $hash) ?? $fromCache[$part->value] = $this->cached($part, $hash);
			}
			$paths[$part->value] = $path;
		}
		if ($this->cache !== null) {
			(new Builder($this->home, $this->cache))->ensure($fromCache);
		}

		return $paths;
	}

	private static function chosen(Part $part): ?string
	{
		if ($part === Part::Hooks) {
			return extension_loaded('tally_hooks') ? '' : null;
		}
		$folder = (string) getenv('TALLY_BUILDS');
		if ($folder === '') {
			return null;
		}
		if (!$part->isAt($folder)) {
			throw new SetupException("TALLY_BUILDS names $folder, which must hold the programs tally and engine/tally-engine.");
		}

		return (string) realpath($folder);
	}

	private function packaged(Part $part, string $hash): ?string
	{
		$path = $this->home . '/' . $part->output();

		return @file_get_contents($part->stamp($path)) === "$hash\n" && $part->isAt($path) ? $path : null;
	}

	private function cached(Part $part, string $hash): string
	{
		if ($this->cache === null) {
			throw new SetupException(
				"Tally has to build itself, and found no folder that you, and only you, can write to.\n"
				. 'Set TALLY_CACHE_DIR to one.',
			);
		}
		// Containers with different system libraries may share a home folder.
		$key = hash('xxh3', $hash . Platform::name() . Platform::release());

		return "$this->cache/builds/$key-" . basename($part->output());
	}
}
