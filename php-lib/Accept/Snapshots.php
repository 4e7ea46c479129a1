<?php declare(strict_types = 1);

namespace Tally\Accept;

use Tally\Expectation\ExpectationException;

/**
 * What the files held when the suite was loaded. Numbers measured on one version do not belong into another.
 *
 * @internal
 */
final class Snapshots
{
	/** @var array<string, string|null> null for a file that is missing or cannot be read */
	private array $hashes = [];

	/**
	 * @return string the one name that the file has here, whatever links lead to it
	 */
	public function take(string $file): string
	{
		if (array_key_exists($file, $this->hashes)) {
			return $file;
		}
		$path = realpath($file) ?: (realpath(dirname($file)) ?: dirname($file)) . '/' . basename($file);
		if (!array_key_exists($path, $this->hashes)) {
			$this->takeCode($path);
		}

		return $path;
	}

	/**
	 * @param string $path without links
	 * @return string|null what it holds now; the first snapshot is the one that stays
	 */
	public function takeCode(string $path): ?string
	{
		$code = self::contents($path);
		$this->hashes[$path] ??= self::hash($code);

		return $code;
	}

	/**
	 * @return string|null null for a file that is yet to be created
	 * @throws ExpectationException
	 */
	public function read(string $path): ?string
	{
		clearstatcache();
		$code = self::contents($path);
		if (self::hash($code) !== $this->hashes[$path]) {
			throw new ExpectationException('The file has changed since Tally loaded it. Run the command again.');
		}
		if ($code === null && (file_exists($path) || is_link($path) || !is_dir(dirname($path)))) {
			throw new ExpectationException('The file can be neither read nor created.');
		}

		return $code;
	}

	private static function contents(string $path): ?string
	{
		$code = is_file($path) && is_readable($path) ? file_get_contents($path) : false;

		return $code === false ? null : $code;
	}

	private static function hash(?string $code): ?string
	{
		return $code === null ? null : hash('xxh128', $code, true);
	}
}
