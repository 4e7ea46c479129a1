<?php declare(strict_types = 1);

namespace Tally\Examples;

use Tally\Meter;

/**
 * Both methods count the checksum, and leave out the making of its input.
 */
final readonly class MeterBench
{
	public function __construct(private Meter $meter)
	{
	}

	public function benchExclude(): int
	{
		return crc32($this->meter->exclude(self::payload(...)));
	}

	public function benchPause(): int
	{
		$this->meter->pause();
		$payload = self::payload();
		$this->meter->resume();

		return crc32($payload);
	}

	private static function payload(): string
	{
		return implode(';', range(1, 5000));
	}
}
