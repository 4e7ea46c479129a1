<?php declare(strict_types = 1);

namespace Tally\Suite;

use ReflectionMethod;
use Tally\DataSet;
use Tally\Process\DataSets;
use Tally\Process\ParameterText;
use UnitEnum;

/**
 * What the command line asks of the parameters of the cases.
 *
 * @internal
 */
final readonly class Variation
{
	private const LONGEST_STRING = 40;

	/** @var array<string, string> the lists of --params, by name */
	public array $lists;

	/**
	 * @param list<string> $replacements like "n=10,20"; those of one name add up
	 * @param bool $describesDataSets only timing has a use for that, and a large suite would pay for it
	 */
	public function __construct(array $replacements = [], public bool $describesDataSets = false)
	{
		$lists = [];
		foreach ($replacements as $replacement) {
			[$name, $list] = explode('=', $replacement, 2) + [1 => ''];
			$lists[$name] = isset($lists[$name]) ? "$lists[$name],$list" : $list;
		}
		$this->lists = $lists;
	}

	/**
	 * @return array<string, string> its short scalar arguments as text, by the name of their parameter
	 */
	public function describe(?DataSet $dataSet, ReflectionMethod $benchmark): array
	{
		if ($dataSet === null || !$this->describesDataSets) {
			return [];
		}
		$named = [];
		$parameters = $benchmark->getParameters();
		foreach (array_slice(DataSets::arguments($dataSet, $benchmark), 0, count($parameters)) as $position => $value) {
			$named[$parameters[$position]->name] = $value;
		}

		return self::texts($named);
	}

	/**
	 * @param array<mixed> $values
	 * @return array<string, string> the short scalars that have a name
	 */
	public static function texts(array $values): array
	{
		$texts = [];
		foreach ($values as $name => $value) {
			$isPlain = $value === null || is_scalar($value) || $value instanceof UnitEnum;
			if (is_string($name) && $isPlain && !(is_string($value) && strlen($value) > self::LONGEST_STRING)) {
				$texts[$name] = ParameterText::write($value);
			}
		}

		return $texts;
	}

	/**
	 * @param list<array<string, string>> $cases the texts of each
	 * @return list<array<string, string>|null> empty if none has any
	 */
	public static function export(array $cases): array
	{
		// Unlike its values, the keys of a message must be UTF-8.
		$isKey = static fn (string $name): bool => preg_match('~~u', $name) === 1;

		return array_filter($cases) === []
			? []
			: array_map(static fn (array $texts): ?array => array_filter($texts, $isKey, ARRAY_FILTER_USE_KEY) ?: null, $cases);
	}
}
