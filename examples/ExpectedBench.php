<?php declare(strict_types = 1);

namespace Tally\Examples;

use Tally\Attribute\DataProvider;
use Tally\Attribute\Expected;
use Tally\Attribute\ExpectedFor;

/**
 * Only memory is expected here, as it is the same on every machine. A real suite has all three numbers.
 */
final class ExpectedBench
{
	#[Expected(memory: '1.004MiB')]
	public function benchBuffer(): string
	{
		return str_pad('', 1024 * 1024);
	}

	/**
	 * @return array<string, array{int}>
	 */
	public static function lengths(): array
	{
		return ['quarter' => [256 * 1024], 'half' => [512 * 1024]];
	}

	#[DataProvider('lengths')]
	#[ExpectedFor('quarter', memory: '260.0KiB')]
	#[ExpectedFor('half', memory: '516.0KiB')]
	public function benchFill(int $length): string
	{
		return str_repeat('-', $length);
	}
}
