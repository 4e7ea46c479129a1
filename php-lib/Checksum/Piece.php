<?php declare(strict_types = 1);

namespace Tally\Checksum;

/**
 * A statement of a file, the head of a class, or one of its members.
 *
 * @internal
 */
final class Piece
{
	/** Its tokens, without those that do not change what is measured. */
	public string $text = '';

	/** @var list<string> what it declares, in lower case; none if it takes effect without being named */
	public array $names = [];

	/** @var array<string, true> in lower case, all that it may refer to */
	public array $words = [];

	/** @var list<self>|null of a class */
	public ?array $members = null;

	public bool $isHook = false;

	/** Whether it reaches a member by a name that is computed. */
	public bool $isDynamic = false;

	public function mention(string $text): void
	{
		preg_match_all('~[\w\x80-\xff]++~', strtolower($text), $found);
		$this->words += array_fill_keys($found[0], true);
	}
}
