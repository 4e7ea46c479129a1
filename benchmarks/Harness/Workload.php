<?php declare(strict_types = 1);

namespace Tally\Benchmarks\Harness;

/**
 * The benchmarks that one `tally run` command is given.
 */
enum Workload: string
{
	case Small = 'small';
	/** A copy of the same files in a project without Composer. The checkout's autoloader costs each case 20M instructions. */
	case SmallBare = 'small-bare';
	case CommonMark = 'commonmark';
	case Yaml = 'yaml';
	case PhpParser = 'php-parser';
	case Twig = 'twig';
	case Loops = 'loops';
	case Arrays = 'arrays';
	case Regex = 'regex';
	case Objects = 'objects';
	case Jit = 'jit';
	case Html = 'html';
	case Decimals = 'decimals';

	/**
	 * @return list<string>
	 */
	public function files(): array
	{
		return array_map($this->path(...), match ($this) {
			self::Small, self::SmallBare => glob('benchmarks/Small/*Bench.php') ?: [],
			self::Jit => ['benchmarks/Jit/JitBench.php'],
			default => ["benchmarks/Workloads/{$this->name}Bench.php"],
		});
	}

	/**
	 * Where both sides run, and look for vendor/autoload.php.
	 */
	public function folder(): string
	{
		return $this === self::SmallBare ? sys_get_temp_dir() . '/tally-bench-' . getmypid() : (string) getcwd();
	}

	public function isSmall(): bool
	{
		return $this === self::Small || $this === self::SmallBare;
	}

	public function configuration(): string
	{
		return $this->path($this === self::Jit ? 'benchmarks/Jit/tally.php' : 'benchmarks/tally.php');
	}

	/**
	 * @return list<string> those of the configuration, for the reference
	 */
	public function iniEntries(): array
	{
		return $this === self::Jit ? (file('benchmarks/Jit/settings.ini', FILE_IGNORE_NEW_LINES) ?: []) : [];
	}

	private function path(string $relative): string
	{
		return $this->folder() . '/' . $relative;
	}
}
