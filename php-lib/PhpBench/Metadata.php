<?php declare(strict_types = 1);

namespace Tally\PhpBench;

/**
 * What the tags of a class, its parents and a method add up to.
 *
 * @internal
 */
final readonly class Metadata
{
	/**
	 * @param array<string, list<string|int|float>> $values by the tag's name
	 */
	private function __construct(private array $values)
	{
	}

	/**
	 * Annotations and attributes add up apart from each other, so an annotation never replaces an attribute's list.
	 *
	 * @param array<Tag> $tags the most general first
	 * @param list<Tag> $defaults for the names that are not among them
	 */
	public static function of(array $tags, array $defaults): self
	{
		$values = self::add([], array_filter($tags, static fn (Tag $tag): bool => !$tag->isAttribute));
		$values = self::add($values, array_filter($tags, static fn (Tag $tag): bool => $tag->isAttribute));

		return new self($values + self::add([], $defaults));
	}

	public function has(string $name): bool
	{
		return isset($this->values[$name]);
	}

	/**
	 * @return list<string>
	 */
	public function texts(string $name): array
	{
		return array_map(strval(...), $this->values[$name] ?? []);
	}

	/**
	 * @return non-empty-list<int>
	 */
	public function counts(string $name, int $default): array
	{
		return array_map(intval(...), $this->values[$name] ?? []) ?: [$default];
	}

	public function number(string $name): float
	{
		return (float) ($this->values[$name][0] ?? 0);
	}

	/**
	 * @param array<string, list<string|int|float>> $values
	 * @param array<Tag> $tags
	 * @return array<string, list<string|int|float>>
	 */
	private static function add(array $values, array $tags): array
	{
		foreach ($tags as $tag) {
			$values[$tag->name] = [...$tag->appends ? $values[$tag->name] ?? [] : [], ...$tag->values];
		}

		return $values;
	}
}
