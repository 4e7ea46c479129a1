<?php declare(strict_types = 1);

namespace Tally\PhpBench;

use JsonException;
use Tally\Exception\InvalidBenchmarkException;

/**
 * Reads phpbench.json with the files that it includes.
 *
 * @internal
 */
final class JsonFile
{
	/** Files that include each other twice over would otherwise take for ever. */
	private const FILE_LIMIT = 1000;

	private int $files = 0;

	/**
	 * @return array<mixed>
	 */
	public static function read(string $file): array
	{
		return (new self())->load($file, []);
	}

	/**
	 * @param list<string> $including the files that led here
	 * @return array<mixed>
	 */
	private function load(string $file, array $including): array
	{
		$text = is_file($file) ? @file_get_contents($file) : false;
		$real = (string) realpath($file);
		$problem = match (true) {
			$text === false => "Cannot read $file.",
			in_array($real, $including, true) => "$real includes itself.",
			++$this->files > self::FILE_LIMIT => 'It includes more files than the limit of ' . self::FILE_LIMIT . '.',
			default => null,
		};
		if ($problem !== null) {
			throw new InvalidBenchmarkException($problem, end($including) ?: $file, 0);
		}
		try {
			$values = json_decode(preg_replace('~^\xEF\xBB\xBF~', '', (string) $text) ?? '', true, flags: JSON_THROW_ON_ERROR);
		} catch (JsonException $error) {
			throw new InvalidBenchmarkException("The file is not valid JSON: {$error->getMessage()}.", $file, 0);
		}
		if (!is_array($values) || ($values !== [] && array_is_list($values))) {
			throw new InvalidBenchmarkException('The file must hold a JSON object.', $file, 0);
		}

		return $this->expand($values, dirname($real), [...$including, $real]);
	}

	/**
	 * @param array<mixed> $values
	 * @param non-empty-list<string> $including
	 * @return array<mixed>
	 */
	private function expand(array $values, string $directory, array $including): array
	{
		$files = [];
		foreach ($values as $key => $value) {
			if ($key !== '$include' && $key !== '$include-glob') {
				$values[$key] = is_array($value) ? $this->expand($value, $directory, $including) : $value;
				continue;
			}
			unset($values[$key]);
			foreach ((array) $value as $name) {
				if (!is_string($name) || str_contains($name, "\0")) {
					throw new InvalidBenchmarkException("$key takes a path or a list of paths.", end($including), 0);
				}
				$start = str_starts_with($name, '/') ? '' : "$directory/";
				array_push($files, ...$key === '$include' ? [$start . $name] : self::glob(self::quote($start) . $name));
			}
		}
		foreach ($files as $file) {
			$values = self::merge($values, $this->load($file, $including));
		}

		return $values;
	}

	/**
	 * @return list<string> where two stars stand for any number of directories
	 */
	private static function glob(string $pattern): array
	{
		$parts = explode('/**/', $pattern, 2);
		if (count($parts) === 1) {
			return glob($pattern, GLOB_BRACE) ?: [];
		}
		$found = self::glob("$parts[0]/$parts[1]");
		foreach (glob("$parts[0]/*", GLOB_BRACE | GLOB_ONLYDIR) ?: [] as $directory) {
			array_push($found, ...is_link($directory) ? [] : self::glob(self::quote($directory) . "/**/$parts[1]"));
		}

		return $found;
	}

	private static function quote(string $path): string
	{
		return addcslashes($path, '\\*?[]{}');
	}

	/**
	 * @param array<mixed> $own
	 * @param array<mixed> $included
	 * @return array<mixed>
	 */
	private static function merge(array $own, array $included): array
	{
		foreach (array_intersect_key($included, $own) as $key => $value) {
			if (is_string($key) && is_array($value) && is_array($own[$key])) {
				$included[$key] = self::merge($own[$key], $value);
			}
		}

		return array_merge($own, $included);
	}
}
