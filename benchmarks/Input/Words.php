<?php declare(strict_types = 1);

namespace Tally\Benchmarks\Input;

use Random\Engine\Mt19937;
use Random\Randomizer;

/**
 * Made-up text that is the same for the same seed.
 */
final readonly class Words
{
	private const VOCABULARY = [
		'anchor', 'basket', 'candle', 'delta', 'ember', 'fjord', 'garden', 'harbour', 'island', 'jungle', 'kettle',
		'lantern', 'meadow', 'needle', 'orchard', 'pebble', 'quarry', 'river', 'saddle', 'timber', 'umbrella', 'valley',
		'willow', 'yard', 'zephyr', 'of', 'the', 'under', 'beside', 'with', 'slow', 'bright',
	];

	private Randomizer $random;

	public function __construct(int $seed)
	{
		$this->random = new Randomizer(new Mt19937($seed));
	}

	public function number(int $min, int $max): int
	{
		return $this->random->getInt($min, $max);
	}

	public function word(): string
	{
		return self::VOCABULARY[$this->number(0, count(self::VOCABULARY) - 1)];
	}

	public function phrase(int $words, string $separator = ' '): string
	{
		return implode($separator, array_map($this->word(...), range(1, $words)));
	}
}
