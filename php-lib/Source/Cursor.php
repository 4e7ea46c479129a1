<?php declare(strict_types = 1);

namespace Tally\Source;

use CompileError;
use PhpToken;

/**
 * Walks over the tokens of valid PHP, without its spaces and comments.
 *
 * @internal
 */
final class Cursor
{
	// A token of one character has that character's code as its ID. Its text would also match a piece of a string.
	public const OPEN_PARENTHESIS = 40;
	public const CLOSE_PARENTHESIS = 41;
	public const COMMA = 44;
	public const COLON = 58;
	public const SEMICOLON = 59;
	public const OPEN_BRACKET = 91;
	public const CLOSE_BRACKET = 93;
	public const OPEN_BRACE = 123;
	public const CLOSE_BRACE = 125;

	private const IGNORED = [\T_WHITESPACE => true, \T_COMMENT => true, \T_DOC_COMMENT => true];

	private const BEFORE_MEMBERS = [T_OBJECT_OPERATOR, T_NULLSAFE_OBJECT_OPERATOR, T_DOUBLE_COLON, T_FUNCTION, T_CONST];

	public int $index = 0;

	/** @var list<PhpToken> */
	public readonly array $docComments;

	/** @var list<PhpToken> */
	public readonly array $tokens;

	private readonly PhpToken $nothing;

	/**
	 * @throws CompileError
	 */
	public function __construct(string $code)
	{
		$tokens = $docComments = [];
		// Parsing also turns keywords that serve as names, as in Foo::class, into plain names.
		foreach (PhpToken::tokenize($code, TOKEN_PARSE) as $token) {
			if (!isset(self::IGNORED[$token->id])) {
				$tokens[] = $token;
			} elseif ($token->id === \T_DOC_COMMENT) {
				$docComments[] = $token;
			}
		}
		$this->tokens = $tokens;
		$this->docComments = $docComments;
		$this->nothing = new PhpToken(0, '', 0, strlen($code));
	}

	public function peek(int $ahead = 0): PhpToken
	{
		return $this->tokens[$this->index + $ahead] ?? $this->nothing;
	}

	public function take(): PhpToken
	{
		return $this->tokens[$this->index++] ?? $this->nothing;
	}

	/**
	 * @phpstan-impure
	 */
	public function takeIf(int $id): ?PhpToken
	{
		return ($this->tokens[$this->index]->id ?? 0) === $id ? $this->tokens[$this->index++] : null;
	}

	/**
	 * The offset after the last token taken.
	 */
	public function end(): int
	{
		$last = $this->tokens[$this->index - 1];

		return $last->pos + strlen($last->text);
	}

	/**
	 * @return array<string, true> in lower case, the words from that token to here that may name a class or a namespace
	 */
	public function wordsSince(int $index): array
	{
		$words = [];
		foreach (array_slice($this->tokens, $index, $this->index - $index) as $at => $token) {
			if ($token->id === \T_STRING) {
				if (!isset($words[$token->text]) && !$this->tokens[$index + $at - 1]->is(self::BEFORE_MEMBERS)) {
					$words[$token->text] = true;
				}
			} elseif ($token->id === \T_NAME_QUALIFIED) {
				$words[(string) strstr($token->text, '\\', true)] = true;
			}
		}

		return array_change_key_case($words);
	}

	/**
	 * @param array<int, mixed> $ids as keys
	 * @return PhpToken|null the next token that has one of them, which is not taken
	 */
	public function skipTo(array $ids): ?PhpToken
	{
		$tokens = $this->tokens;
		$index = $this->index;
		while (($token = $tokens[$index] ?? null) !== null && !isset($ids[$token->id])) {
			$index++;
		}
		$this->index = $index;

		return $token;
	}

	/**
	 * Takes a list up to and with the token that closes it.
	 *
	 * @template T of Item
	 * @param int $start the offset of what opened the list
	 * @param callable(self): T $takeItem
	 * @return Listing<T>
	 */
	public function takeList(int $start, int $closer, callable $takeItem): Listing
	{
		$items = $commas = [];
		while ($this->tokens[$this->index]->id !== $closer) {
			$items[] = $takeItem($this);
			if ($this->tokens[$this->index]->id !== self::COMMA) {
				break;
			}
			$commas[] = $this->tokens[$this->index++]->pos;
		}
		$last = $this->tokens[$this->index++];

		return new Listing($start, $last->pos + strlen($last->text), $items, $commas);
	}

	/**
	 * Takes the tokens before the next comma or closing parenthesis that is not nested.
	 */
	public function skipExpression(): void
	{
		$depth = 0;
		do {
			$depth += match ($this->tokens[$this->index++]->id) {
				self::OPEN_PARENTHESIS, self::OPEN_BRACKET, self::OPEN_BRACE, T_ATTRIBUTE, T_CURLY_OPEN,
				T_DOLLAR_OPEN_CURLY_BRACES => 1,
				self::CLOSE_PARENTHESIS, self::CLOSE_BRACKET, self::CLOSE_BRACE => -1,
				default => 0,
			};
			$next = $this->tokens[$this->index]->id;
		} while ($depth > 0 || ($next !== self::COMMA && $next !== self::CLOSE_PARENTHESIS));
	}
}
