<?php declare(strict_types = 1);

namespace Tally\Examples;

use Tally\Attribute\DurationTolerance;
use Tally\Attribute\Expected;
use Tally\Attribute\MetricTolerance;
use Tally\Attribute\RelativeTolerance;

// phpcs:disable PSR1.Files.SideEffects -- the examples also run where there is no autoloader
require_once __DIR__ . '/PageTolerance.php';

/**
 * Each benchmark takes 516 KiB on every machine, and passes only because of its policy.
 */
#[RelativeTolerance(0.2)]
final class ToleranceBench
{
	private int $length = 512 * 1024;

	#[Expected(memory: '450.0KiB')]
	public function benchPolicyOfTheClass(): string
	{
		return str_pad('', $this->length);
	}

	#[MetricTolerance(instructions: 0.01, cycles: 0.05, memory: 0.5)]
	#[Expected(memory: '400.0KiB')]
	public function benchShareForEachMetric(): string
	{
		return str_pad('', $this->length);
	}

	#[DurationTolerance([0 => 0.4, 50 => 0.1], instructionsPerMillisecond: 6e6, cyclesPerMillisecond: 8e6, memory: 0.3)]
	#[Expected(memory: '420.0KiB')]
	public function benchShareByDuration(): string
	{
		return str_pad('', $this->length);
	}

	#[PageTolerance(pages: 32)]
	#[Expected(memory: '400.0KiB')]
	public function benchOwnPolicy(): string
	{
		return str_pad('', $this->length);
	}
}
