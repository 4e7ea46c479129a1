<?php declare(strict_types = 1);

namespace Tally\Source;

/**
 * One name in a "use" statement.
 *
 * @internal
 */
final readonly class Import extends Item
{
	/**
	 * @param string $prefix of its group, with the last backslash; empty outside a group
	 * @param bool $isClass false for a function or a constant
	 */
	private function __construct(
		int $start,
		int $end,
		public string $prefix,
		public string $name,
		public string $alias,
		public bool $isClass,
	) {
		parent::__construct($start, $end);
	}

	/**
	 * @return Listing<self>
	 */
	public static function takeStatement(Cursor $cursor): Listing
	{
		$start = $cursor->take()->pos;
		$ofClasses = !self::takeKind($cursor);
		if ($cursor->peek(1)->id !== T_NS_SEPARATOR) {
			return $cursor->takeList($start, Cursor::SEMICOLON, static fn (): self => self::take($cursor, '', $ofClasses));
		}
		$prefix = ltrim($cursor->take()->text, '\\') . $cursor->take()->text;
		$cursor->take();
		$group = $cursor->takeList($start, Cursor::CLOSE_BRACE, static fn (): self => self::take($cursor, $prefix, $ofClasses));
		$cursor->take();

		return new Listing($start, $cursor->end(), $group->items, $group->commas);
	}

	private static function take(Cursor $cursor, string $prefix, bool $ofClasses): self
	{
		$start = $cursor->peek()->pos;
		$isClass = !self::takeKind($cursor) && $ofClasses;
		$name = $prefix . ltrim($cursor->take()->text, '\\');
		$alias = $cursor->takeIf(T_AS) === null ? Scope::shortName($name) : $cursor->take()->text;

		return new self($start, $cursor->end(), $prefix, $name, $alias, $isClass);
	}

	private static function takeKind(Cursor $cursor): bool
	{
		return ($cursor->takeIf(T_FUNCTION) ?? $cursor->takeIf(T_CONST)) !== null;
	}
}
