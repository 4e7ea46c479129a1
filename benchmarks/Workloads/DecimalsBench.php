<?php declare(strict_types = 1);

namespace Tally\Benchmarks\Workloads;

use Brick\Math\BigDecimal;
use Brick\Math\Internal\Calculator\NativeCalculator;
use Brick\Math\Internal\CalculatorRegistry;
use Brick\Math\RoundingMode;
use Tally\Attribute\Before;
use Tally\Attribute\DataProvider;
use Tally\Benchmarks\Input\Sizes;

/**
 * Compounds interest to 40 places with brick/math, in PHP alone whichever extensions there are.
 */
final class DecimalsBench
{
	/**
	 * @return iterable<string, array{int, int}>
	 */
	public static function sizes(): iterable
	{
		return Sizes::of(library: 490, long: 5800);
	}

	#[Before]
	public function prepare(): void
	{
		CalculatorRegistry::set(new NativeCalculator());
	}

	#[DataProvider('sizes')]
	public function benchCompound(int $days, int $seed): BigDecimal
	{
		$balance = BigDecimal::of("12345.6$seed");
		for ($day = 0; $day < $days; $day++) {
			$balance = $balance->plus($balance->multipliedBy('0.0375')->dividedBy(365, 40, RoundingMode::HalfEven));
		}

		return $balance;
	}
}
