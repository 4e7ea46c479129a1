<?php declare(strict_types = 1);

namespace Tally\Examples\Inheritance;

/**
 * An abstract class has no cases. Each concrete child runs its benchmarks.
 */
abstract class EncoderBench
{
	public function benchEncode(): string
	{
		return $this->encode(str_repeat('a/b c', 400));
	}

	abstract protected function encode(string $bytes): string;
}
