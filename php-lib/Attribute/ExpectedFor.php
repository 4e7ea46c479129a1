<?php declare(strict_types = 1);

namespace Tally\Attribute;

use Attribute;

/**
 * The numbers of one data set. On a class, $method names an inherited benchmark.
 * With $on, the numbers apply only under --on with that name.
 */
#[Attribute(Attribute::TARGET_CLASS | Attribute::TARGET_METHOD | Attribute::IS_REPEATABLE)]
final readonly class ExpectedFor
{
	public function __construct(
		public string|int $dataSet,
		public string|int|null $instructions = null,
		public string|int|null $cycles = null,
		public string|int|null $memory = null,
		public ?string $method = null,
		public ?string $on = null,
	) {
	}
}
