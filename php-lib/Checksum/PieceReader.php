<?php declare(strict_types = 1);

namespace Tally\Checksum;

use PhpToken;
use Tally\Attribute\Complexity;
use Tally\Attribute\Expected;
use Tally\Attribute\ExpectedFor;
use Tally\Attribute\Group;
use Tally\Attribute\Skip;
use Tally\Exception\InvalidSettingException;
use Tally\PhpBench\Docblock;
use Tally\Source\Attribute;
use Tally\Source\Cursor;
use Tally\Source\Import;
use Tally\Source\Scope;
use Tally\TolerancePolicy;

/**
 * Cuts a file into pieces.
 *
 * @internal
 */
final class PieceReader
{
	/** Attributes that judge or select cases, and do not change their work. */
	private const JUDGING = [
		Expected::class, ExpectedFor::class, Complexity::class, TolerancePolicy::class, Group::class, Skip::class,
	];

	private const JUDGING_IN_PHPBENCH = '~^(PhpBench\\\\Attributes\\\\)?(Assert|Groups|Skip|Format|Output\w+|Timeout)$~i';

	private const HOOK = '~^Tally\\\\Attribute\\\\(Before|After)~i';

	private const DEPTHS = [
		Cursor::OPEN_BRACE => 1, T_CURLY_OPEN => 1, T_DOLLAR_OPEN_CURLY_BRACES => 1, Cursor::CLOSE_BRACE => -1,
	];

	private const NESTING = [
		Cursor::OPEN_PARENTHESIS => 1, Cursor::OPEN_BRACKET => 1, T_ATTRIBUTE => 1,
		Cursor::CLOSE_PARENTHESIS => -1, Cursor::CLOSE_BRACKET => -1,
	];

	private const NAMES = [T_NAME_QUALIFIED, T_NAME_FULLY_QUALIFIED, T_NAME_RELATIVE];

	private const BEFORE_MEMBER = [T_OBJECT_OPERATOR, T_NULLSAFE_OBJECT_OPERATOR, T_DOUBLE_COLON];

	private readonly Cursor $cursor;

	private Scope $scope;

	private int $nextComment = 0;

	public function __construct(string $code)
	{
		// Git may change the line ends in a checkout.
		$this->cursor = new Cursor(str_replace("\r\n", "\n", $code));
		$this->scope = new Scope('', 0);
	}

	/**
	 * @return list<Piece>
	 */
	public function read(): array
	{
		$cursor = $this->cursor;
		$pieces = [];
		while (($token = $cursor->peek())->id !== 0) {
			if ($token->is([T_OPEN_TAG, T_CLOSE_TAG, Cursor::SEMICOLON, Cursor::CLOSE_BRACE])) {
				$cursor->take();
			} elseif ($token->id === T_NAMESPACE) {
				$cursor->take();
				$this->scope = new Scope($cursor->peek()->id === Cursor::OPEN_BRACE ? '' : $cursor->take()->text, 0);
				$cursor->take();
			} elseif ($token->id === T_USE) {
				array_push($pieces, ...$this->readImports());
			} else {
				$pieces[] = $this->readPiece(isMember: false);
			}
		}

		return $pieces;
	}

	/**
	 * @return list<Piece>
	 */
	private function readImports(): array
	{
		$statement = Import::takeStatement($this->cursor);
		$this->scope->import($statement);
		$pieces = [];
		foreach ($statement->items as $import) {
			if (!$import->isClass || !self::onlyJudges($import->name)) {
				$pieces[] = $piece = new Piece();
				$piece->names = [strtolower($import->alias)];
				$piece->text = "use $import->name as $import->alias";
				$piece->mention(Scope::shortName($import->name));
			}
		}

		return $pieces;
	}

	private function readPiece(bool $isMember): Piece
	{
		$cursor = $this->cursor;
		$piece = new Piece();
		$this->readAttributes($piece);
		$start = $cursor->index;
		while ($cursor->peek()->is([T_PUBLIC, T_PROTECTED, T_PRIVATE, T_STATIC, T_FINAL, T_ABSTRACT, T_READONLY])) {
			$cursor->take();
		}
		$keyword = $cursor->peek();
		$name = $cursor->peek($cursor->peek(1)->text === '&' ? 2 : 1);
		$isClass = $keyword->is([T_CLASS, T_TRAIT, T_INTERFACE, T_ENUM]);
		$this->readAnnotations($piece, $name->pos);
		$this->skipStatement(untilBody: $isClass);
		$tokens = self::withoutExpectations(array_slice($cursor->tokens, $start, $cursor->index - $start));
		self::addTokens($piece, $tokens);
		if ($isClass || $keyword->id === T_FUNCTION) {
			$piece->names = $name->id === T_STRING ? [strtolower($name->text)] : [];
		} elseif ($keyword->id === T_CONST || ($isMember && !$keyword->is([T_USE, T_CASE]))) {
			$piece->names = self::declaredIn($tokens);
		}
		if ($isClass) {
			$piece->members = [];
			while ($cursor->peek()->id !== 0 && $cursor->takeIf(Cursor::CLOSE_BRACE) === null) {
				$piece->members[] = $this->readPiece(isMember: true);
			}
		}

		return $piece;
	}

	private function readAttributes(Piece $piece): void
	{
		$cursor = $this->cursor;
		while (($open = $cursor->takeIf(T_ATTRIBUTE)) !== null) {
			$cursor->takeList($open->pos, Cursor::CLOSE_BRACKET, function () use ($cursor, $piece): Attribute {
				$start = $cursor->index + 1;
				$attribute = Attribute::take($cursor, $this->scope);
				$piece->isHook = $piece->isHook || preg_match(self::HOOK, $attribute->class) === 1;
				if (!self::onlyJudges($attribute->class)) {
					$piece->text .= "#$attribute->class\0";
					self::addTokens($piece, array_slice($cursor->tokens, $start, $cursor->index - $start));
				}

				return $attribute;
			});
		}
	}

	/**
	 * Those of PHPBench, in the docblock that ends last before the offset.
	 */
	private function readAnnotations(Piece $piece, int $offset): void
	{
		$text = '';
		while (($this->cursor->docComments[$this->nextComment]->pos ?? $offset) < $offset) {
			$text = $this->cursor->docComments[$this->nextComment++]->text;
		}
		try {
			$tags = str_contains($text, '@') ? Docblock::tags($text) : [];
		} catch (InvalidSettingException) {
			// Discovery would have refused it, had it been meant for PHPBench.
			return;
		}
		foreach ($tags as $tag) {
			if (preg_match(self::JUDGING_IN_PHPBENCH, $tag->name) !== 1) {
				$piece->text .= "@$tag->name " . serialize([$tag->values, $tag->appends]);
				$piece->mention(implode(' ', $tag->values));
			}
		}
	}

	private function skipStatement(bool $untilBody): void
	{
		$cursor = $this->cursor;
		$depth = 0;
		do {
			$token = $cursor->take();
			$depth += self::DEPTHS[$token->id] ?? 0;
			$ends = $untilBody ? $depth > 0 : $depth <= 0 && $token->is([Cursor::SEMICOLON, Cursor::CLOSE_BRACE, T_CLOSE_TAG]);
		} while (!$ends && $token->id !== 0);
		while (($cursor->docComments[$this->nextComment]->pos ?? $token->pos) < $token->pos) {
			$this->nextComment++;
		}
	}

	/**
	 * Accept may write into the arguments of withExpectations(), and the attributes of a class within a block.
	 *
	 * @param list<PhpToken> $tokens
	 * @return list<PhpToken>
	 */
	private static function withoutExpectations(array $tokens): array
	{
		$kept = [];
		$depth = 0;
		foreach ($tokens as $at => $token) {
			if ($depth > 0) {
				$depth += self::NESTING[$token->id] ?? 0;
			} elseif ($token->id === T_ATTRIBUTE) {
				$depth = 1;
			} elseif ($token->id === Cursor::OPEN_PARENTHESIS && ($tokens[$at - 1]->text ?? '') === 'withExpectations') {
				array_splice($kept, -2);
				$depth = 1;
			} else {
				$kept[] = $token;
			}
		}

		return $kept;
	}

	/**
	 * @param list<PhpToken> $tokens
	 */
	private static function addTokens(Piece $piece, array $tokens): void
	{
		$indentation = '';
		// Backwards, since the end of a heredoc says how much of its lines is only indentation.
		for ($at = count($tokens) - 1; $at >= 0; $at--) {
			$token = $tokens[$at];
			$text = $token->text;
			if ($token->id === T_STRING) {
				$piece->words[strtolower($text)] = true;
			} elseif ($token->is(self::NAMES) || ($token->id === T_CONSTANT_ENCAPSED_STRING && strlen($text) < 256)) {
				$piece->mention($text);
			} elseif ($token->is(self::BEFORE_MEMBER) && isset($tokens[$at + 1], $tokens[$at - 1])) {
				$piece->mention($tokens[$at + 1]->text);
				$piece->isDynamic = $piece->isDynamic || self::isComputed($tokens, $at);
			} elseif ($token->is([T_START_HEREDOC, T_END_HEREDOC])) {
				$indentation = $token->id === T_END_HEREDOC ? substr($text, 0, strspn($text, " \t")) : '';
				$text = trim($text);
			} elseif ($token->id === T_ENCAPSED_AND_WHITESPACE && $indentation !== '') {
				$text = str_replace("\n$indentation", "\n", ($tokens[$at - 1]->id === T_START_HEREDOC ? "\n" : '') . $text);
			} elseif ($token->id === T_ENCAPSED_AND_WHITESPACE && $tokens[$at - 1]->id === T_START_HEREDOC) {
				$text = "\n$text";
			}
			$piece->text .= "$text\0";
		}
	}

	/**
	 * @param list<PhpToken> $tokens
	 * @param int $at the index of "->" or "::"
	 */
	private static function isComputed(array $tokens, int $at): bool
	{
		$isStaticProperty = $tokens[$at]->id === T_DOUBLE_COLON && ($tokens[$at + 2]->id ?? 0) !== Cursor::OPEN_PARENTHESIS;

		return in_array(strtolower($tokens[$at - 1]->text), ['$this', 'self', 'static', 'parent'], true)
			&& ($tokens[$at + 1]->id === Cursor::OPEN_BRACE || ($tokens[$at + 1]->id === T_VARIABLE && !$isStaticProperty));
	}

	/**
	 * @param list<PhpToken> $tokens of constants or properties
	 * @return list<string>
	 */
	private static function declaredIn(array $tokens): array
	{
		$names = [];
		foreach ($tokens as $at => $token) {
			if ($token->id === T_VARIABLE || ($token->id === T_STRING && ($tokens[$at + 1]->text ?? '') === '=')) {
				$names[] = strtolower(ltrim($token->text, '$'));
			}
		}

		return $names;
	}

	/**
	 * It loads none of the user's classes. Discovery has loaded those that are attributes of benchmarks.
	 */
	private static function onlyJudges(string $class): bool
	{
		if (stripos($class, 'PhpBench\\') === 0) {
			return preg_match(self::JUDGING_IN_PHPBENCH, $class) === 1;
		}

		return class_exists($class, autoload: stripos($class, 'Tally\\Attribute\\') === 0)
			&& array_filter(self::JUDGING, static fn (string $type): bool => is_a($class, $type, true)) !== [];
	}
}
