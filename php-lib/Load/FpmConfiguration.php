<?php declare(strict_types = 1);

namespace Tally\Load;

/**
 * Finds a pool's pm.max_children as PHP-FPM does: line by line, through the included files, and the last one holds.
 *
 * @internal
 */
final class FpmConfiguration
{
	/** FPM's own limit. */
	private const DEEPEST_INCLUDE = 5;

	private string $section = 'global';

	/** @var array<string, array<string, string>> by section and name, in lower case */
	private array $values = [];

	private function __construct(private readonly string $mainFile, private readonly int $startedAt)
	{
	}

	/**
	 * Null wherever there is doubt: a file cannot be read or has changed since FPM read it, or the value is no plain number.
	 */
	public static function poolSize(string $file, string $pool, int $startedAt): ?int
	{
		$configuration = new self($file, $startedAt);
		if (!$configuration->read($file, 1)) {
			return null;
		}
		$size = $configuration->values[strtolower($pool)]['pm.max_children'] ?? '';
		$mostOfAllPools = $configuration->values['global']['process.max'] ?? '0';
		$isCapped = $mostOfAllPools !== '0' && (int) $mostOfAllPools < (int) $size;

		return preg_match('~^[1-9]\d{0,8}$~D', $size) === 1 && !$isCapped ? (int) $size : null;
	}

	private function read(string $file, int $depth): bool
	{
		$lines = $depth <= self::DEEPEST_INCLUDE && $this->isUnchanged($file) ? @file($file) : false;
		foreach ($lines ?: [] as $line) {
			foreach (@parse_ini_string($line, true, INI_SCANNER_RAW) ?: [] as $name => $value) {
				$name = strtolower((string) $name);
				if ($value === []) {
					$this->section = $name;
				} elseif (is_string($value) && $name !== 'include') {
					$this->values[$this->section][$name] = $value;
				} elseif (is_string($value) && !$this->include($value, $depth + 1)) {
					return false;
				}
			}
		}

		return $lines !== false;
	}

	private function include(string $pattern, int $depth): bool
	{
		// A relative pattern starts at FPM's prefix, which its command line may have moved.
		if (!str_starts_with($pattern, '/') && dirname($this->mainFile, 2) === PHP_PREFIX) {
			$pattern = PHP_PREFIX . "/$pattern";
		}
		// The folder's time shows that a file was removed.
		$isKnown = str_starts_with($pattern, '/') && !str_contains($pattern, '$') && $this->isUnchanged(dirname($pattern));
		$files = $isKnown ? @glob($pattern, GLOB_ERR) : false;
		foreach ($files ?: [] as $file) {
			if (!$this->read($file, $depth)) {
				return false;
			}
		}

		// A file that is named outright was there when FPM started.
		return $files !== false && ($files !== [] || strpbrk($pattern, '*?[') !== false);
	}

	private function isUnchanged(string $file): bool
	{
		$changedAt = @filectime($file);

		return $changedAt !== false && $changedAt <= $this->startedAt;
	}
}
