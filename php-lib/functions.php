<?php declare(strict_types = 1);

namespace Tally;

// A project may load the copies of two packages.
if (!function_exists('Tally\timeIt')) {
	/**
	 * Times the function where it stands, and prints one line.
	 *
	 * @param callable(): mixed $body
	 * @param int|null $times exactly this many timed calls; 1 if only $warmup is given
	 * @param int|null $warmup exactly this many untimed calls first; 0 if only $times is given
	 * @param string|null $label in place of the function's source text
	 * @return float the median time of a call, in nanoseconds
	 */
	function timeIt(callable $body, ?int $times = null, ?int $warmup = null, ?string $label = null): float
	{
		require_once __DIR__ . '/entry/autoload.php';

		return (new Script\TimeIt($body(...)))->run($times, $warmup, $label);
	}
}
