<?php declare(strict_types = 1);

namespace Tally\Source;

/**
 * One attribute as it is written.
 *
 * @internal
 */
final readonly class Attribute extends Item
{
	/**
	 * @param string $class what the name means in its place
	 * @param Listing<Argument>|null $arguments null without parentheses
	 */
	private function __construct(
		int $start,
		int $end,
		public int $line,
		public string $name,
		public string $class,
		public ?Listing $arguments,
	) {
		parent::__construct($start, $end);
	}

	public static function take(Cursor $cursor, Scope $scope): self
	{
		$name = $cursor->take();
		$open = $cursor->takeIf(Cursor::OPEN_PARENTHESIS);
		$arguments = $open === null
			? null
			: $cursor->takeList($open->pos, Cursor::CLOSE_PARENTHESIS, Argument::take(...));

		return new self($name->pos, $cursor->end(), $name->line, $name->text, $scope->resolve($name->text), $arguments);
	}

	public function is(string $class): bool
	{
		return strcasecmp($this->class, $class) === 0;
	}

	/**
	 * @param list<string> $parameters the names of the constructor's
	 * @return array<string, Argument> by the name of their parameter
	 */
	public function argumentsFor(array $parameters): array
	{
		$arguments = [];
		foreach ($this->arguments->items ?? [] as $position => $argument) {
			$arguments[$argument->name ?? $parameters[$position] ?? ''] = $argument;
		}

		return $arguments;
	}
}
