<?php declare(strict_types = 1);

namespace Tally\Launcher;

/**
 * What is built as a unit. The values are the Makefile's targets.
 *
 * @internal
 */
enum Part: string
{
	/** The folder with the orchestrator and the engine, which serve every PHP. */
	case Programs = 'programs';

	/** The extension, which serves one PHP ABI. */
	case Hooks = 'hooks';

	/** The program that makes requests. It is apart, so that nothing else needs libcurl. */
	case Generator = 'generator';

	public function describe(): string
	{
		return match ($this) {
			self::Programs => 'its engine and orchestrator',
			self::Hooks => 'its extension for PHP ' . PHP_VERSION,
			self::Generator => 'its load generator',
		};
	}

	/**
	 * Where the Makefile puts it, relative to the package.
	 */
	public function output(): string
	{
		return 'codspeed/' . Platform::name() . match ($this) {
			self::Programs => '',
			self::Hooks => '/tally_hooks-' . Platform::abi() . '.so',
			self::Generator => '/tally-load',
		};
	}

	/**
	 * Whether all of a build is at this path. An unpacked archive may have lost the execute bits.
	 */
	public function isAt(string $path): bool
	{
		return match ($this) {
			self::Programs => is_executable($path . '/tally') && is_executable($path . '/engine/tally-engine'),
			self::Hooks => is_file($path),
			self::Generator => is_file($path) && is_executable($path),
		};
	}

	/**
	 * The file in which the Makefile records the hash of the sources that it built from.
	 */
	public function stamp(string $path): string
	{
		return $path . ($this === self::Programs ? '/programs.stamp' : '.stamp');
	}

	/**
	 * @return list<string> relative to the package
	 */
	public function sources(string $home): array
	{
		return Files::below($home, match ($this) {
			self::Programs => ['codspeed', 'orchestrator', 'ext/tally_hooks/protocol.h', 'ext/tally_hooks/strays.h'],
			self::Hooks => ['ext/tally_hooks', 'codspeed/requests.h', 'build/build-tally-hooks.sh'],
			// Its Makefile alone knows which of the orchestrator's files it shares.
			self::Generator => ['generator', 'orchestrator', 'ext/tally_hooks/protocol.h', 'ext/tally_hooks/strays.h'],
		}, skip: 'codspeed/linux-');
	}

	/**
	 * Hashes contents, since neither git nor Composer keeps modification times.
	 */
	public function hash(string $home): string
	{
		$hash = hash_init('xxh3');
		foreach ($this->sources($home) as $file) {
			hash_update($hash, "\0$file\0" . file_get_contents("$home/$file"));
		}

		return hash_final($hash);
	}
}
