<?php declare(strict_types = 1);

namespace Tally\Launcher;

/**
 * The C library that the builds of a release would run on. PHP has no function that tells its version.
 *
 * @internal
 */
final readonly class Glibc
{
	private const LOADERS = ['linux-x86_64' => '/lib64/ld-linux-x86-64.so.2', 'linux-aarch64' => '/lib/ld-linux-aarch64.so.1'];

	/** The names of the symbol versions are among the first bytes of the library. */
	private const BYTES_READ = 256 << 10;

	private function __construct(private string $start)
	{
	}

	public static function current(): self
	{
		return self::of(self::LOADERS[Platform::name()], (string) @file_get_contents('/proc/self/maps'));
	}

	/**
	 * @param string $loader the one that the builds name
	 * @param string $maps what PHP has mapped. A PHP on musl can run on a system that has glibc too.
	 */
	public static function of(string $loader, string $maps): self
	{
		$loader = str_contains($maps, '/ld-musl-') ? false : realpath($loader);
		$start = $loader === false ? '' : @file_get_contents(dirname($loader) . '/libc.so.6', length: self::BYTES_READ);

		return new self((string) $start);
	}

	public function offers(string $version): bool
	{
		preg_match_all('~\0GLIBC_(\d[\d.]*)(?=\0)~', $this->start, $matches);

		return array_filter($matches[1], static fn (string $offered): bool => version_compare($offered, $version, '>=')) !== [];
	}
}
