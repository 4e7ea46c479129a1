<?php declare(strict_types = 1);

namespace Tally\Benchmarks\Scale;

/**
 * How a suite's cases are spread over files, methods and data sets.
 */
enum Shape: string
{
	case TenDataSets = '10-sets-a-file';
	case HundredDataSets = '100-sets-a-file';
	case OneProvider = 'one-provider';
	case OneMethod = '1-method-a-file';
	case TenMethods = '10-methods-a-file';
	case OneClass = 'one-class';

	public function casesPerFile(int $cases): int
	{
		return match ($this) {
			self::OneMethod => 1,
			self::TenDataSets, self::TenMethods => 10,
			self::HundredDataSets => 100,
			self::OneProvider, self::OneClass => $cases,
		};
	}

	public function hasProvider(): bool
	{
		return in_array($this, [self::TenDataSets, self::HundredDataSets, self::OneProvider], true);
	}
}
