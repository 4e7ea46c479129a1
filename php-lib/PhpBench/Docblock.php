<?php declare(strict_types = 1);

namespace Tally\PhpBench;

use Tally\Exception\InvalidSettingException;

/**
 * Finds PHPBench's annotations in a docblock. They have the syntax of Doctrine's.
 *
 * @internal
 */
final class Docblock
{
	private const DEPTH_LIMIT = 32;

	/** Line starts count as space. */
	private const SPACE = '[\s*]*+';

	private int $at = 0;

	private function __construct(private readonly string $text)
	{
	}

	/**
	 * @return list<Tag>
	 */
	public static function tags(string $text): array
	{
		$docblock = new self($text);
		$tags = [];
		while (($name = $docblock->nextName()) !== null) {
			try {
				$arguments = $docblock->take('\(') === null ? [] : $docblock->items('\)', 0);
				$tags[] = Tag::of($name, $arguments, isAttribute: false);
			} catch (InvalidSettingException $problem) {
				throw new InvalidSettingException("@$name: {$problem->getMessage()}");
			}
		}

		return $tags;
	}

	/**
	 * Whether it has one beyond doubt: in PHPBench's spelling, and at the start of a line.
	 */
	public static function hasTag(string $text): bool
	{
		if (!str_contains($text, '@')) {
			return false;
		}
		$names = implode('|', array_keys(Tag::PARAMETERS));

		return preg_match("~^[\s/*]*+@(?:[\w\\\\]*\\\\)?(?:(?:$names)\h*\(|(?:Subject|Skip)(?![\w\\\\-]))~m", $text) === 1;
	}

	private function nextName(): ?string
	{
		$pattern = '~(?<=[\s*])@(?:[\w\\\\]*\\\\)?(\w++)(?![\\\\-])~';
		while (preg_match($pattern, $this->text, $found, PREG_OFFSET_CAPTURE, $this->at) === 1) {
			[$name, $start] = $found[1];
			$this->at = $start + strlen($name);
			if (Tag::spell($name) !== null) {
				return $name;
			}
		}

		return null;
	}

	/**
	 * @return array<mixed>
	 */
	private function items(string $closer, int $depth): array
	{
		$items = [];
		while ($this->take($closer) === null) {
			$key = $this->take('(?:\w++|"[^"]*+")(?=' . self::SPACE . '(?:=|:(?!:)))');
			if ($key === null) {
				$items[] = $this->value($depth);
			} else {
				$this->take('[=:]');
				$items[trim($key, '"')] = $this->value($depth);
			}
			if ($this->take(",|(?=$closer)") === null) {
				$this->refuse('a comma or "' . substr($closer, 1) . '"');
			}
		}

		return $items;
	}

	private function value(int $depth): mixed
	{
		if ($depth < self::DEPTH_LIMIT && $this->take('\{') !== null) {
			return $this->items('\}', $depth + 1);
		}
		if (($string = $this->take('"(?:[^"]++|"")*+"')) !== null) {
			return str_replace('""', '"', substr($string, 1, -1));
		}
		$word = $this->take('[-+]?[\w.\\\\]++(?:::\w++|(?<=\d[eE])[-+]\d++)?')
			?? $this->refuse('a value, with text in double quotes');

		return match (true) {
			is_numeric($word) => $word + 0,
			defined($word) => constant($word),
			default => throw new InvalidSettingException("There is no constant $word. Put text in double quotes."),
		};
	}

	/**
	 * @phpstan-impure
	 */
	private function take(string $pattern): ?string
	{
		if (preg_match('~\G' . self::SPACE . "($pattern)~", $this->text, $found, 0, $this->at) !== 1) {
			return null;
		}
		$this->at += strlen($found[0]);

		return $found[1];
	}

	private function refuse(string $wanted): never
	{
		$found = trim(substr((string) $this->take('[^\r\n]*'), 0, 30));

		throw new InvalidSettingException("Expected $wanted, at: $found");
	}
}
