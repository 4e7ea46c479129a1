<?php declare(strict_types = 1);

namespace Tally\Examples;

use DateTimeImmutable;
use DateTimeZone;
use Tally\Attribute\Warmup;

/**
 * The first use of a time zone reads its rules. A warm-up call keeps that out of the count.
 */
final class WarmupBench
{
	public function benchFirstCall(): string
	{
		return self::noonInLisbon();
	}

	#[Warmup(1)]
	public function benchLaterCall(): string
	{
		return self::noonInLisbon();
	}

	private static function noonInLisbon(): string
	{
		return (new DateTimeImmutable('2020-06-01 12:00', new DateTimeZone('Europe/Lisbon')))->format('c');
	}
}
