<?php declare(strict_types = 1);

namespace Tally\Benchmarks\Harness;

/**
 * One comparison: which cases run, and what Tally is held against.
 */
enum Row: string
{
	case Small = 'small';
	case Library = 'library';
	case Long = 'long';
	case Cachegrind = 'cachegrind';
	case NoTool = 'no-tool';
	case Jobs = 'jobs';
	case Watch = 'watch';
	case Profile = 'profile';

	public function title(): string
	{
		return match ($this) {
			self::Small => 'Small cases, against the reference recipe',
			self::Library => 'Cases of about 100M instructions, against the reference recipe',
			self::Long => 'Cases of over 1B instructions, against the reference recipe',
			self::Cachegrind => 'Cases of over 1B instructions, against one Cachegrind process (which counts all of itself)',
			self::NoTool => 'Cases of over 1B instructions without the caches, against one Valgrind process with no tool',
			self::Jobs => 'Tally with one job on one core, and with two jobs on two',
			self::Watch => 'From a save to the numbers of a small case, against a cold run of it (medians)',
			self::Profile => 'One case on two cores: a plain count, its profile, and its profile with --native',
		};
	}

	public function includes(Workload $workload): bool
	{
		return ($this === self::Small) === $workload->isSmall();
	}

	/**
	 * The text in the IDs of the row's cases.
	 */
	public function filter(): string
	{
		return match ($this) {
			self::Small => '@size-',
			self::Library => '@library-',
			default => '@long',
		};
	}

	public function tool(): Tool
	{
		return match ($this) {
			self::Cachegrind => Tool::Cachegrind,
			self::NoTool => Tool::None,
			default => Tool::Callgrind,
		};
	}

	/**
	 * @return list<string>
	 */
	public function tallyOptions(): array
	{
		return ['--filter=' . $this->filter(), ...($this === self::NoTool ? ['--metrics=instructions'] : [])];
	}
}
