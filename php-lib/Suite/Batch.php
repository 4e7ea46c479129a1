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
			Channel::send('benchmarks', $this->take());
		}
	}

	/**
	 * What it holds goes ahead of the next message.
	 */
	public function flush(): void
	{
		if ($this->benchmarks !== []) {
			Channel::postpone('benchmarks', $this->take());
		}
	}

	/**
	 * @return array<string, mixed>
	 */
	private function take(): array
	{
		return ['file' => $this->file, 'list' => array_splice($this->benchmarks, 0)] + $this->class->export($this->file);
	}
}
