<?php declare(strict_types = 1);

namespace Tally\Examples\Inheritance;

// phpcs:disable PSR1.Files.SideEffects -- the examples also run where there is no autoloader
require_once __DIR__ . '/EncoderBench.php';

final class Base64Bench extends EncoderBench
{
	protected function encode(string $bytes): string
	{
		return base64_encode($bytes);
	}
}
