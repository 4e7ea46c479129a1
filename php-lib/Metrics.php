<?php declare(strict_types = 1);

namespace Tally;

/**
 * The numbers of one case as they are written, like "679.5K" or "36.30KiB". A metric that is null is not checked.
 */
final readonly class Metrics
{
	public ?string $instructions;

	public ?string $cycles;

	public ?string $memory;

	public function __construct(
		string|int|null $instructions = null,
		string|int|null $cycles = null,
		string|int|null $memory = null,
	) {
		$this->instructions = $instructions === null ? null : (string) $instructions;
		$this->cycles = $cycles === null ? null : (string) $cycles;
		$this->memory = $memory === null ? null : (string) $memory;
	}

	/**
	 * @return array<string, string> the numbers that it has, by the name of their metric
	 */
	public function toArray(): array
	{
		return array_filter(
			['instructions' => $this->instructions, 'cycles' => $this->cycles, 'memory' => $this->memory],
			is_string(...),
		);
	}
}
