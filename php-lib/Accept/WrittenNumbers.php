<?php declare(strict_types = 1);

namespace Tally\Accept;

use Tally\Attribute\Expected;
use Tally\Attribute\ExpectedFor;
use Tally\Exception\InvalidBenchmarkException;
use Tally\Source\Argument;
use Tally\Source\Attribute;
use Tally\Source\Declaration;
use Tally\Source\Literal;
use Tally\Source\Scope;

/**
 * One #[Expected] or #[ExpectedFor] in the source.
 *
 * @internal
 */
final readonly class WrittenNumbers
{
	private const PARAMETERS = ['instructions', 'cycles', 'memory', 'method', 'on'];

	/**
	 * @param int $groupStart the offset of its "#["
	 * @param array<string, Argument> $arguments by the name of their parameter
	 */
	private function __construct(
		public Declaration $owner,
		public int $groupStart,
		public Attribute $attribute,
		public array $arguments,
	) {
	}

	/**
	 * @param string|null $on the name of the environment
	 * @return array<string, array<int|string, self>> by "method:" and data set, either of which may be empty
	 */
	public static function index(Declaration $owner, ?string $on, string $file): array
	{
		$index = [];
		foreach ($owner->groups as $group) {
			foreach ($group->items as $attribute) {
				$hasDataSet = $attribute->is(ExpectedFor::class);
				if (!$hasDataSet && !$attribute->is(Expected::class)) {
					continue;
				}
				$arguments = $attribute->argumentsFor($hasDataSet ? ['dataSet', ...self::PARAMETERS] : self::PARAMETERS);
				$written = new self($owner, $group->start, $attribute, $arguments);
				if ($written->key('on', $file) === $on) {
					$index[$written->key('method', $file) ?? ''][$written->key('dataSet', $file) ?? ''] = $written;
				}
			}
		}

		return $index;
	}

	/**
	 * @return string|null null also if it is not a literal
	 */
	public function value(string $parameter): ?string
	{
		$literal = $this->arguments[$parameter]->literal ?? null;

		return $literal === null ? null : Literal::read($literal);
	}

	private function key(string $parameter, string $file): ?string
	{
		if (isset($this->arguments[$parameter]) && $this->arguments[$parameter]->literal === null) {
			throw new InvalidBenchmarkException(sprintf(
				'%s: %s in #[%s] must be a string literal, so that "tally accept" can find it.',
				$this->owner->name . (str_contains($this->owner->name, '::') ? '()' : ''),
				$parameter === 'dataSet' ? 'The name of the data set' : "\"$parameter:\"",
				Scope::shortName($this->attribute->class),
			), $file, $this->attribute->line);
		}

		return $this->value($parameter);
	}
}
