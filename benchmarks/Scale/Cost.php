<?php declare(strict_types = 1);

namespace Tally\Benchmarks\Scale;

use Tally\Benchmarks\Harness\Core;

/**
 * The wall time of a command on one CPU, and the peak memory of its largest process.
 */
final readonly class Cost
{
	private function __construct(public float $seconds, public float $megabytes)
	{
	}

	/**
	 * @param list<string> $arguments for PHP
	 */
	public static function of(array $arguments, ?string $folder = null): self
	{
		[, $output] = (new Core())->time([PHP_BINARY, '-n', __DIR__ . '/probe.php', PHP_BINARY, ...$arguments], $folder);
		/** @var array{float, int} $usage */
		$usage = json_decode($output, flags: JSON_THROW_ON_ERROR);

		return new self($usage[0], $usage[1] * 1024 / 1e6);
	}

	/**
	 * Noise only adds time, but a peak of memory counts whenever it was.
	 */
	public function best(?self $other): self
	{
		return new self(min($this->seconds, $other->seconds ?? INF), max($this->megabytes, $other->megabytes ?? 0));
	}
}
