<?php declare(strict_types = 1);

namespace Tally\Suite;

use BackedEnum;
use ReflectionNamedType;
use ReflectionType;
use ReflectionUnionType;
use Tally\Exception\InvalidSettingException;
use Tally\Process\ParameterText;
use UnitEnum;

/**
 * One name of a #[Params], with its values.
 *
 * @internal
 * @phpstan-type Value scalar|UnitEnum|null
 */
final readonly class Parameter
{
	/** @var class-string<UnitEnum>|null */
	public ?string $enum;

	/** @var list<string> for each value */
	public array $texts;

	/**
	 * @param list<Value> $values
	 * @param ReflectionType|null $type as the first method that takes it declares it
	 * @throws InvalidSettingException
	 */
	public function __construct(public string $name, public array $values, private ?ReflectionType $type)
	{
		$enums = array_values(array_filter($this->types(), static fn (string $type): bool => is_a($type, UnitEnum::class, true)));
		if (count($enums) > 1) {
			throw new InvalidSettingException("The cases of \"$name\" must be of one enum.");
		}
		$this->enum = $enums[0] ?? null;
		$this->texts = array_map(fn (mixed $value): string => ParameterText::write($value, $this->enum !== null), $values);
		foreach (array_diff_key($this->texts, array_unique($this->texts)) as $text) {
			throw new InvalidSettingException("\"$name\" has the value $text twice.");
		}
	}

	/**
	 * @param string $list as --params has it
	 * @throws InvalidSettingException
	 */
	public function replaced(string $list): self
	{
		$values = [];
		for ($rest = $list; $rest !== null;) {
			[$text, $rest] = ParameterText::takeFirst($rest);
			$values[] = $this->read($text);
		}

		return new self($this->name, $values, $this->type);
	}

	/**
	 * @return Value
	 */
	private function read(string $text): mixed
	{
		$known = array_search($text, $this->texts, true);
		if ($known !== false) {
			return $this->values[$known];
		}
		if ($text === '' || (str_starts_with($text, "'") && !ParameterText::isQuoted($text))) {
			throw new InvalidSettingException("A value is empty, or its quote is not closed. The empty string is written ''.");
		}
		$cases = $this->enum === null ? [] : $this->enum::cases();
		foreach ($cases as $case) {
			if ($case->name === $text || ($case instanceof BackedEnum && (string) $case->value === $text)) {
				return $case;
			}
		}
		$plain = ParameterText::read($text);
		foreach ([$plain, is_int($plain) ? (float) $plain : $plain, $text] as $value) {
			if ($value !== INF && $value !== -INF && in_array(get_debug_type($value), $this->types(), true)) {
				return $value;
			}
		}
		$types = implode('|', $this->types());
		$hint = Wording::suggest($text, array_column($cases, 'name'));

		throw new InvalidSettingException("\"$text\" cannot be read as $types.$hint");
	}

	/**
	 * @return list<string> those of its values, and the others that it is declared with and can be written in
	 */
	private function types(): array
	{
		$types = array_map(static fn (mixed $it): string => is_object($it) ? $it::class : get_debug_type($it), $this->values);
		foreach ($this->type instanceof ReflectionUnionType ? $this->type->getTypes() : [$this->type] as $member) {
			$name = $member instanceof ReflectionNamedType ? $member->getName() : 'mixed';
			if (in_array($name, ['int', 'float', 'string', 'bool'], true) || enum_exists($name)) {
				$types[] = $name;
			}
			if ($name !== 'mixed' && $member?->allowsNull() === true) {
				$types[] = 'null';
			}
		}

		return array_values(array_intersect_key($types, array_unique(array_map(strtolower(...), $types))));
	}
}
