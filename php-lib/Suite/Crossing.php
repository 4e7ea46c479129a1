<?php declare(strict_types = 1);

namespace Tally\Suite;

use Generator;
use ReflectionMethod;
use ReflectionParameter;
use Tally\Attribute\Params;
use Tally\DataSet;
use Tally\Exception\InvalidSettingException;
use Tally\Process\Combination;

/**
 * The cases that the #[Params] of one benchmark make.
 *
 * @internal
 */
final class Crossing
{
	/** Of the product, with the data sets of a provider. */
	private const CASE_LIMIT = 10_000;

	/** @var array<string, Parameter> */
	private array $parameters = [];

	/** Whether --params has changed the cases. */
	public bool $isReplaced = false;

	/** Why --params does not fit. That matters only if the benchmark is selected, which the orchestrator knows. */
	public ?string $problem = null;

	/**
	 * @param non-empty-list<ReflectionMethod> $takers the benchmark, then its hooks
	 */
	public function __construct(Params $params, private readonly Attributes $attributes, private readonly array $takers)
	{
		try {
			foreach ($params->values as $name => $values) {
				$this->parameters[$name] = new Parameter($name, $values, $this->findTaker($name)->getType());
			}
			self::checkProduct($this->parameters);
		} catch (InvalidSettingException $mistake) {
			$attributes->refuse("#[Params]: {$mistake->getMessage()}");
		}
	}

	/**
	 * @param array<string, string> $lists what --params gives, by name
	 */
	public function replace(array $lists): void
	{
		$parameters = $this->parameters;
		try {
			foreach (array_intersect_key($lists, $parameters) as $name => $list) {
				$parameters[$name] = $parameters[$name]->replaced($list);
				self::checkProduct($parameters);
			}
			$this->isReplaced = $parameters !== $this->parameters;
			$this->parameters = $parameters;
		} catch (InvalidSettingException $mistake) {
			$this->problem = $mistake->getMessage();
		}
	}

	/**
	 * @return list<array{string, class-string|null}> for a worker's plan
	 */
	public function export(): array
	{
		return array_map(static fn (Parameter $it): array => [$it->name, $it->enum], array_values($this->parameters));
	}

	/**
	 * @return list<string>
	 */
	public function names(): array
	{
		return array_keys($this->parameters);
	}

	/**
	 * @return list<string> the names that have more than one value
	 */
	public function varying(): array
	{
		return array_keys(array_filter($this->parameters, static fn (Parameter $it): bool => count($it->values) > 1));
	}

	/**
	 * @param iterable<DataSet|null> $dataSets a single null without a provider
	 * @return Generator<array<string, string>, DataSet> each case under its texts, with its arguments by name
	 */
	public function cases(iterable $dataSets): Generator
	{
		$count = 0;
		foreach ($dataSets as $dataSet) {
			if ($dataSet !== null && $dataSet->expectations !== []) {
				$this->attributes->refuse(
					"#[Params] makes several cases of the data set \"$dataSet->name\", so it cannot bring expectations.",
				);
			}
			foreach (self::combine(array_values($this->parameters)) as [$texts, $values]) {
				if (++$count > self::CASE_LIMIT) {
					$this->attributes->refuse('#[Params] and #[DataProvider] make ' . self::tooMany());
				}
				yield $texts + ($dataSet === null ? [] : ['data set' => $dataSet->name])
					=> DataSet::named(self::nameOf($texts, $dataSet), $this->arguments(new Combination($values), $dataSet));
			}
		}
	}

	/**
	 * @param array<string, string> $texts
	 */
	private static function nameOf(array $texts, ?DataSet $dataSet): string
	{
		$pairs = array_map(static fn (string $name, string $text): string => "$name=$text", array_keys($texts), $texts);

		return implode(',', $dataSet === null ? $pairs : [...$pairs, $dataSet->name]);
	}

	/**
	 * Also makes sure that each hook gets what it needs.
	 *
	 * @return array<string, mixed>
	 */
	private function arguments(Combination $combination, ?DataSet $dataSet): array
	{
		$combination = $combination->with($dataSet, $this->takers[0]);
		$given = array_map($combination->argumentsFor(...), $this->takers)[0];
		$arguments = $combination->values;
		foreach ($this->takers[0]->getParameters() as $position => $parameter) {
			$arguments[$parameter->name] = $parameter->isVariadic() ? array_slice($given, $position) : $given[$position];
		}

		return $arguments;
	}

	/**
	 * @param list<Parameter> $parameters the last changes fastest
	 * @return Generator<array{array<string, string>, array<string, mixed>}> texts and values
	 */
	private static function combine(array $parameters): Generator
	{
		$last = array_pop($parameters);
		if ($last === null) {
			yield [[], []];

			return;
		}
		foreach (self::combine($parameters) as [$texts, $values]) {
			foreach ($last->values as $index => $value) {
				yield [$texts + [$last->name => $last->texts[$index]], $values + [$last->name => $value]];
			}
		}
	}

	/**
	 * A name that nothing takes would give several cases that do the same.
	 */
	private function findTaker(string $name): ReflectionParameter
	{
		$declared = array_merge(...array_map(static fn (ReflectionMethod $it): array => $it->getParameters(), $this->takers));
		foreach ($declared as $parameter) {
			if ($parameter->name === $name && !$parameter->isVariadic()) {
				return $parameter;
			}
		}
		$hint = Wording::suggest($name, array_diff(array_column($declared, 'name'), [$name]));

		throw new InvalidSettingException("Neither the benchmark nor a hook has a parameter \$$name.$hint");
	}

	/**
	 * @param array<Parameter> $parameters
	 */
	private static function checkProduct(array $parameters): void
	{
		if (array_product(array_map(static fn (Parameter $it): int => count($it->values), $parameters)) > self::CASE_LIMIT) {
			throw new InvalidSettingException('The values make ' . self::tooMany());
		}
	}

	private static function tooMany(): string
	{
		return 'more cases than the limit of ' . number_format(self::CASE_LIMIT) . '.';
	}
}
