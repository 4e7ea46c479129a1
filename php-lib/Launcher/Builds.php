<?php declare(strict_types = 1);

namespace Tally\Launcher;

/**
 * Decides which build of each part is used: the user's choice, else the release's, else one that make left in the
 * package, else the cache's.
 *
 * @internal
 */
final readonly class Builds
{
	public function __construct(private string $home, private ?Cache $cache)
	{
	}

	/**
	 * @param list<Part> $parts
	 * @param bool $mayBuild otherwise a missing part is an error, which tells whether it could be built
	 * @return array<string, string> the absolute path of each part, by its value; empty for hooks that PHP has loaded
	 */
	public function provide(array $parts, bool $mayBuild = true): array
	{
		if ($this->cache !== null) {
			$this->store()->tidy();
		}
		$release = Release::find($this->home);
		$glibc = null;
		$paths = $toCopy = $toBuild = $reasons = [];
		foreach ($parts as $part) {
			$path = self::chosen($part);
			if ($path === null && $release !== null) {
				$reasons[] = $obstacle = $release->obstacleTo($part, $glibc ??= Glibc::current());
				$path = match (true) {
					$obstacle !== null => null,
					$release->runsInPlace($part) => $release->pathOf($part),
					default => $toCopy[$part->value] = $this->store()->pathOf($part, $release->id),
				};
			}
			if ($path === null) {
				$hash = $part->hash($this->home);
				$path = $this->packaged($part, $hash) ?? $toBuild[$part->value] = $this->cached($part, $hash);
			}
			$paths[$part->value] = $path;
		}
		if ($release !== null && $toCopy !== []) {
			$this->store()->ensure($toCopy, $release->copy(...));
		}
		if ($toBuild !== []) {
			$missing = $mayBuild ? [] : $this->store()->missing($toBuild);
			if ($missing !== []) {
				Prerequisites::check($missing);

				throw new SetupException('It will be built on first use.');
			}
			$builder = new Builder($this->home, $this->store()->cache, array_values(array_filter($reasons)));
			$this->store()->ensure($toBuild, $builder->build(...));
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
		if ($part === Part::Generator) {
			// A Tally that another has started inherits the folder of the programs, and the cache's has no generator.
			$path = $folder . '/' . basename($part->output());

			return $part->isAt($path) ? (string) realpath($path) : null;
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
		// Containers with different system libraries may share a home folder.
		return $this->store()->pathOf($part, hash('xxh3', $hash . Platform::name() . Platform::release()));
	}

	private function store(): Store
	{
		return new Store($this->cache ?? throw new SetupException(
			'Tally needs a cache for its builds, and found no folder ' . Cache::DEMAND . ".\nSet TALLY_CACHE_DIR to one.",
		));
	}
}
