<?php declare(strict_types = 1);

namespace Tally\Attribute;

use Attribute;
use Tally\Exception\InvalidSettingException;

/**
 * Puts the benchmark, or all of the class, into groups that --group selects.
 */
#[Attribute(Attribute::TARGET_CLASS | Attribute::TARGET_METHOD | Attribute::IS_REPEATABLE)]
final readonly class Group
{
	/** @var non-empty-list<string> */
	public array $names;

	public function __construct(string $name, string ...$more)
	{
		$this->names = [$name, ...array_values($more)];
		foreach ($this->names as $each) {
			if (preg_match('~^[^\x00-\x1F\x7F]{1,200}$~Du', $each) !== 1) {
				throw new InvalidSettingException('The name of a group must be one line of 1 to 200 characters.');
			}
		}
	}
}
