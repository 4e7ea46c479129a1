<?php declare(strict_types = 1);

namespace Tally\Source;

/**
 * Makes an outline in one pass over the tokens.
 *
 * @internal
 */
final class OutlineReader
{
	private const MODIFIERS = [T_PUBLIC, T_PROTECTED, T_PRIVATE, T_STATIC, T_FINAL, T_ABSTRACT, T_READONLY];

	private const LANDMARKS = [
		T_OPEN_TAG, T_NAMESPACE, T_USE, T_ATTRIBUTE, T_CLASS, T_TRAIT, T_FUNCTION, ...self::MODIFIERS,
		Cursor::OPEN_BRACE, T_CURLY_OPEN, T_DOLLAR_OPEN_CURLY_BRACES, Cursor::CLOSE_BRACE,
	];

	private Scope $scope;

	/** @var list<Scope> */
	private array $scopes;

	/** @var list<Declaration> */
	private array $declarations = [];

	/** @var array<int, string> the classes that are open, by the depth of their body */
	private array $classes = [];

	private int $depth = 0;

	private int $importDepth = 0;

	/** The index of the first token whose word the scope does not know yet. */
	private int $noted = 0;

	public function __construct(private readonly Cursor $cursor)
	{
		$this->scopes = [$this->scope = new Scope('', 0)];
	}

	public function read(): Outline
	{
		$landmarks = array_flip(self::LANDMARKS);
		while (($token = $this->cursor->skipTo($landmarks)) !== null) {
			match ($token->id) {
				Cursor::OPEN_BRACE, T_CURLY_OPEN, T_DOLLAR_OPEN_CURLY_BRACES => $this->openBrace(),
				Cursor::CLOSE_BRACE => $this->closeBrace(),
				T_OPEN_TAG => $this->scope->start === 0 ? $this->readPreamble() : $this->cursor->take(),
				T_NAMESPACE => $this->readNamespace(),
				T_USE => $this->startsImport() ? $this->readImport() : $this->cursor->take(),
				default => $this->readDeclaration(),
			};
		}
		$this->noteWords();
		$this->noteDocumentedWords();
		$this->noteNeighbouringClasses();

		return new Outline($this->scopes, $this->declarations);
	}

	private function startsImport(): bool
	{
		return $this->depth === $this->importDepth && $this->cursor->peek(-1)->id !== Cursor::CLOSE_PARENTHESIS;
	}

	private function readImport(): void
	{
		$this->noteWords();
		$this->scope->import(Import::takeStatement($this->cursor));
		if ($this->cursor->peek(-1)->id === T_CLOSE_TAG) {
			$this->scope->takesImports = false;
		}
		$this->noted = $this->cursor->index;
	}

	/**
	 * Without a namespace, imports follow the opening tag and the "declare" statements right after it.
	 */
	private function readPreamble(): void
	{
		$cursor = $this->cursor;
		$tag = $cursor->take();
		$this->scope->start = $tag->pos + strlen(rtrim($tag->text));
		while ($cursor->takeIf(T_DECLARE) !== null) {
			$cursor->takeList($cursor->take()->pos, Cursor::CLOSE_PARENTHESIS, Argument::take(...));
			$this->scope->takesImports = $cursor->takeIf(Cursor::SEMICOLON) !== null;
			$this->scope->start = $cursor->end();
		}
	}

	private function readNamespace(): void
	{
		$this->noteWords();
		$this->cursor->take();
		$name = $this->cursor->peek()->id === Cursor::OPEN_BRACE ? '' : $this->cursor->take()->text;
		$this->depth += $this->cursor->take()->id === Cursor::OPEN_BRACE ? 1 : 0;
		$this->noted = $this->cursor->index;
		$this->importDepth = $this->depth;
		$this->scopes[] = $this->scope = new Scope($name, $this->cursor->end());
		$this->scope->takesImports = $this->cursor->peek(-1)->id !== T_CLOSE_TAG;
	}

	private function readDeclaration(): void
	{
		$groups = $this->readAttributes();
		$keyword = $this->cursor->take();
		$head = $keyword->pos;
		while ($keyword->is(self::MODIFIERS)) {
			$keyword = $this->cursor->take();
		}
		if (!$keyword->is([T_CLASS, T_TRAIT, T_FUNCTION])) {
			$this->cursor->index--;

			return;
		}
		$name = $this->cursor->peek($this->cursor->peek()->text === '&' ? 1 : 0);
		if ($name->id !== T_STRING || ($keyword->id === T_FUNCTION && !isset($this->classes[$this->depth]))) {
			return;
		}
		if ($keyword->id === T_FUNCTION) {
			$fullName = "{$this->classes[$this->depth]}::$name->text";
		} else {
			$fullName = $this->classes[$this->depth + 1] = $this->scope->resolve("namespace\\$name->text");
			$this->scope->hasClass = true;
		}
		$number = count($this->declarations);
		$this->declarations[] = new Declaration($number, $fullName, $keyword->line, $head, $groups, $this->scope);
	}

	/**
	 * @return list<Listing<Attribute>>
	 */
	private function readAttributes(): array
	{
		$groups = [];
		while (($open = $this->cursor->takeIf(T_ATTRIBUTE)) !== null) {
			$groups[] = $this->cursor->takeList($open->pos, Cursor::CLOSE_BRACKET, $this->readAttribute(...));
		}

		return $groups;
	}

	private function readAttribute(): Attribute
	{
		$attribute = Attribute::take($this->cursor, $this->scope);
		$this->scope->spellings[strtolower($attribute->class)] ??= $attribute->name;

		return $attribute;
	}

	private function openBrace(): void
	{
		$this->cursor->index++;
		$this->depth++;
	}

	private function closeBrace(): void
	{
		$this->cursor->index++;
		unset($this->classes[$this->depth--]);
	}

	private function noteWords(): void
	{
		$this->scope->words += $this->cursor->wordsSince($this->noted);
		$this->noted = $this->cursor->index;
	}

	/**
	 * PHP refuses an import that is named like a class of the file, even one in another block of the namespace.
	 */
	private function noteNeighbouringClasses(): void
	{
		$classes = array_filter($this->declarations, static fn (Declaration $each): bool => !str_contains($each->name, '::'));
		foreach ($classes as $class) {
			foreach ($this->scopes as $scope) {
				if (strcasecmp($scope->namespace, $class->scope->namespace) === 0) {
					$scope->words[strtolower(Scope::shortName($class->name))] = true;
				}
			}
		}
	}

	/**
	 * Analysers resolve the class names after a tag through the imports too.
	 */
	private function noteDocumentedWords(): void
	{
		$at = 0;
		foreach ($this->cursor->docComments as $comment) {
			while (isset($this->scopes[$at + 1]) && $this->scopes[$at + 1]->start <= $comment->pos) {
				$at++;
			}
			preg_match_all('~(?<![\w$\\\\])[A-Z]\w*~', (string) strstr($comment->text, '@'), $found);
			foreach ($found[0] as $word) {
				$this->scopes[$at]->words[strtolower($word)] = true;
			}
		}
	}
}
