<?php declare(strict_types = 1);

namespace Tally\Suite;

use Tally\Process\Channel;

/**
 * Sends the benchmarks of one class together, so that what they share travels once.
 *
 * @internal
 */
final class Batch
{
	/** Keeps a huge class from being held as one message on both sides. */
	private const LIMIT = 200;

	/** @var list<list<mixed>> */
	private array $benchmarks = [];

	public function __construct(private readonly BenchmarkClass $class, private readonly string $file)
	{
	}

	/**
	 * @param list<mixed> $benchmark
	 */
	public function add(array $benchmark): void
	{
		$this->benchmarks[] = $benchmark;
		if (count($this->benchmarks) === self::LIMIT) {
			$this->send();
		}
	}

	public function send(): void
	{
		if ($this->benchmarks !== []) {
			Channel::send('benchmarks', ['file' => $this->file, 'list' => $this->benchmarks] + $this->class->export($this->file));
			$this->benchmarks = [];
		}
	}
}
