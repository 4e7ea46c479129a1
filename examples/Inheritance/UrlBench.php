<?php declare(strict_types = 1);

namespace Tally\Examples\Inheritance;

// phpcs:disable PSR1.Files.SideEffects -- the examples also run where there is no autoloader
require_once __DIR__ . '/EncoderBench.php';

final class UrlBench extends EncoderBench
{
	protected function encode(string $bytes): string
	{
		return rawurlencode($bytes);
	}
}
