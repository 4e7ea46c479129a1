<?php declare(strict_types = 1);

namespace Tally\PhpBench;

use Tally\Exception\InvalidSettingException;
use Tally\Suite\Wording;

/**
 * One of PHPBench's attributes or annotations, with its arguments checked. Its classes are not needed.
 *
 * @internal
 */
final readonly class Tag
{
	/** The parameters of each attribute. */
	public const PARAMETERS = [
		'Subject' => [], 'Skip' => [], 'Groups' => ['groups'], 'Revs' => ['revs'], 'Iterations' => ['iterations'],
		'Warmup' => ['revs'], 'ParamProviders' => ['providers'], 'BeforeMethods' => ['methods'], 'AfterMethods' => ['methods'],
		'BeforeClassMethods' => ['methods'], 'AfterClassMethods' => ['methods'], 'Sleep' => ['sleep'], 'Timeout' => ['timeout'],
		'RetryThreshold' => ['retryThreshold'], 'Assert' => ['expression'], 'Format' => ['format'],
		'Executor' => ['name', 'config'], 'OutputTimeUnit' => ['timeUnit', 'precision'], 'OutputMode' => ['mode'],
	];

	private const LISTS = ['Groups', 'ParamProviders', 'BeforeMethods', 'AfterMethods'];

	/**
	 * @param list<string|int|float> $values
	 * @param bool $appends whether they join those of an earlier tag of this name, or replace them
	 */
	private function __construct(public string $name, public array $values, public bool $appends, public bool $isAttribute)
	{
	}

	/**
	 * @param array<mixed> $arguments by position or name
	 */
	public static function of(string $written, array $arguments, bool $isAttribute): self
	{
		$name = self::spell($written) ?? throw new InvalidSettingException(
			'PHPBench has no such attribute.' . Wording::suggest($written, array_keys(self::PARAMETERS)),
		);
		$parameters = self::PARAMETERS[$name];
		$unknown = $isAttribute ? array_diff(array_filter(array_keys($arguments), is_string(...)), $parameters) : [];
		if ($unknown !== []) {
			throw new InvalidSettingException('It has no parameter $' . reset($unknown) . '.');
		}
		$value = $arguments[0] ?? $arguments[$isAttribute ? $parameters[0] ?? 0 : 'value'] ?? null;
		$values = match ($name) {
			'Subject', 'Skip' => [],
			'Revs', 'Iterations' => Values::counts($value, 1),
			'Warmup' => Values::counts($value, 0),
			'Sleep', 'Timeout', 'RetryThreshold' => [Values::number($value)],
			'Assert', 'Format', 'Executor', 'OutputMode' => [Values::text($value)],
			'OutputTimeUnit' => [Values::text($value), ...Values::counts($arguments[1] ?? $arguments['precision'] ?? 3, 0)],
			// In an annotation, several values without braces are a list too.
			default => Values::texts($isAttribute || !isset($arguments[1])
				? $value
				: array_filter($arguments, is_int(...), ARRAY_FILTER_USE_KEY)),
		};
		$extends = in_array($name, self::LISTS, true) && ($isAttribute || Values::flag($arguments['extend'] ?? false));

		return new self($name, $values, $extends || $name === 'Assert', $isAttribute);
	}

	/**
	 * @return key-of<self::PARAMETERS>|null
	 */
	public static function spell(string $written): ?string
	{
		foreach (array_keys(self::PARAMETERS) as $name) {
			if (strcasecmp($name, $written) === 0) {
				return $name;
			}
		}

		return null;
	}
}
