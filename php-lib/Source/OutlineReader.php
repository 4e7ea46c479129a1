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

	private const DECLARATION_STARTS = [T_ATTRIBUTE, T_CLASS, T_TRAIT, T_FUNCTION, ...self::MODIFIERS];

	private const BEFORE_MEMBERS = [T_OBJECT_OPERATOR, T_NULLSAFE_OBJECT_OPERATOR, T_DOUBLE_COLON, T_FUNCTION, T_CONST];

	private Scope $scope;

	/** @var list<Scope> */
	private array $scopes;

	/** @var list<Declaration> */
	private array $declarations = [];

	/** @var array<int, string> the classes that are open, by the depth of their body */
	private array $classes = [];

	private int $depth = 0;

	private int $importDepth = 0;

	public function __construct(private readonly Cursor $cursor)
	{
		$this->scopes = [$this->scope = new Scope('', 0)];
	}

	public function read(): Outline
	{
		while (!$this->cursor->atEnd()) {
			$token = $this->cursor->peek();
			match (true) {
				$token->is(self::DECLARATION_STARTS) => $this->readDeclaration(),
				$token->id === T_NAMESPACE => $this->readNamespace(),
				$token->id === T_USE && $this->startsImport() => $this->scope->import(Import::takeStatement($this->cursor)),
				$token->id === T_OPEN_TAG && $this->scope->start === 0 => $this->readPreamble(),
				default => $this->readOther(),
			};
		}
		$this->noteDocumentedWords();
		$this->noteNeighbouringClasses();

		return new Outline($this->scopes, $this->declarations);
	}

	private function startsImport(): bool
	{
		return $this->depth === $this->importDepth && $this->cursor->peek(-1)->id !== Cursor::CLOSE_PARENTHESIS;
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
			$cursor->takeList($cursor->take()->pos, Cursor::CLOSE_PARENTHESIS, static fn () => Argument::take($cursor));
			$cursor->takeIf(Cursor::SEMICOLON);
			$this->scope->start = $cursor->end();
		}
	}

	private function readNamespace(): void
	{
		$this->cursor->take();
		$name = $this->cursor->peek()->id === Cursor::OPEN_BRACE ? '' : $this->cursor->take()->text;
		$this->readOther();
		$this->importDepth = $this->depth;
		$this->scopes[] = $this->scope = new Scope($name, $this->cursor->end());
	}

	private function readDeclaration(): void
	{
		$groups = $this->readAttributes();
		$head = $this->cursor->peek()->pos;
		while ($this->cursor->peek()->is(self::MODIFIERS)) {
			$this->cursor->take();
		}
		if (!$this->cursor->peek()->is([T_CLASS, T_TRAIT, T_FUNCTION])) {
			return;
		}
		$keyword = $this->cursor->take();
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
		$first = $this->cursor->index;
		$groups = [];
		while (($open = $this->cursor->takeIf(T_ATTRIBUTE)) !== null) {
			$groups[] = $this->cursor->takeList($open->pos, Cursor::CLOSE_BRACKET, $this->readAttribute(...));
		}
		for ($back = $first - $this->cursor->index; $back < 0; $back++) {
			$this->noteWord($back);
		}

		return $groups;
	}

	private function readAttribute(): Attribute
	{
		$attribute = Attribute::take($this->cursor, $this->scope);
		$this->scope->spellings[strtolower($attribute->class)] ??= $attribute->name;

		return $attribute;
	}

	private function readOther(): void
	{
		$this->noteWord(0);
		$token = $this->cursor->take();
		if ($token->is([Cursor::OPEN_BRACE, T_CURLY_OPEN, T_DOLLAR_OPEN_CURLY_BRACES])) {
			$this->depth++;
		} elseif ($token->id === Cursor::CLOSE_BRACE) {
			unset($this->classes[$this->depth--]);
		}
	}

	private function noteWord(int $ahead): void
	{
		$token = $this->cursor->peek($ahead);
		if ($token->is([T_STRING, T_NAME_QUALIFIED]) && !$this->cursor->peek($ahead - 1)->is(self::BEFORE_MEMBERS)) {
			$this->scope->words[strtolower(explode('\\', $token->text, 2)[0])] = true;
		}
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
