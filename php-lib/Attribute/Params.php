<?php declare(strict_types = 1);

namespace Tally\Attribute;

use Attribute;
use Tally\Exception\InvalidSettingException;
use UnitEnum;

/**
 * Makes a case of each combination of the values. The benchmark and its hooks take them by name.
 */
#[Attribute(Attribute::TARGET_METHOD)]
final readonly class Params
{
	/** @var array<string, non-empty-list<scalar|UnitEnum|null>> */
	public array $values;

	/**
	 * @param array<mixed> ...$lists the values of each parameter, under its name
	 */
	public function __construct(mixed ...$lists)
	{
		if ($lists === [] || array_key_exists(0, $lists)) {
			throw new InvalidSettingException('Give each list of values under the name of its parameter, like n: [10, 1000].');
		}
		$values = [];
		foreach ($lists as $name => $list) {
			$values[(string) $name] = self::check((string) $name, $list);
		}
		$this->values = $values;
	}

	/**
	 * @return non-empty-list<scalar|UnitEnum|null>
	 */
	private static function check(string $name, mixed $list): array
	{
		if (!is_array($list) || $list === [] || !array_is_list($list)) {
			throw new InvalidSettingException("\"$name\" needs a list of one value or more, like $name: [10, 1000].");
		}
		$values = [];
		foreach ($list as $value) {
			if (is_float($value) && !is_finite($value)) {
				throw new InvalidSettingException("A value of \"$name\" is not a finite number.");
			}
			if ($value !== null && !is_scalar($value) && !$value instanceof UnitEnum) {
				$type = get_debug_type($value);

				throw new InvalidSettingException(
					"A value of \"$name\" is $type, not a scalar, an enum's case or null. A #[DataProvider] can give it.",
				);
			}
			$values[] = $value;
		}

		return $values;
	}
}
