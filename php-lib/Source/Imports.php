<?php declare(strict_types = 1);

namespace Tally\Source;

use Tally\Expectation\CodeEdit;

/**
 * Names classes in one namespace of a file, and imports those that need it.
 *
 * @internal
 */
final class Imports
{
	/** @var array<string, string> by class */
	private array $names = [];

	/** @var list<string> */
	private array $missing = [];

	public function __construct(private readonly Scope $scope, private readonly Layout $layout)
	{
	}

	public function nameFor(string $class): string
	{
		return $this->names[$class] ??= $this->existingName($class) ?? $this->newName($class);
	}

	/**
	 * @return list<CodeEdit> those that import the classes named so far
	 */
	public function additions(): array
	{
		usort($this->missing, self::compare(...));

		// Edits at one offset are applied in the order of their text, which is this one too.
		return $this->scope->header === [] ? $this->firstStatements() : array_map($this->addition(...), $this->missing);
	}

	/**
	 * @param array<string> $classes
	 * @return list<CodeEdit> those that remove the imports of these classes, if nothing uses them
	 */
	public function removals(array $classes): array
	{
		$classes = array_map(strtolower(...), $classes);
		$isUnused = fn (Import $import): bool => $import->isClass
			&& in_array(strtolower($import->name), $classes, true)
			&& !isset($this->scope->words[strtolower($import->alias)]);
		$ranges = array_map(static fn (Listing $each): array => $each->rangesWithout($isUnused), $this->scope->statements);

		return array_map($this->withoutDoubleGap(...), $this->layout->delete(array_merge(...$ranges)));
	}

	private static function compare(string $one, string $other): int
	{
		return strcasecmp(strtr($one, '\\', ' '), strtr($other, '\\', ' '));
	}

	private function existingName(string $class): ?string
	{
		$throughNamespace = null;
		foreach ($this->scope->header as $statement) {
			foreach ($statement->items as $import) {
				if ($import->isClass && strcasecmp($import->name, $class) === 0) {
					return $import->alias;
				}
				if ($import->isClass && stripos($class, "$import->name\\") === 0) {
					$throughNamespace = $import->alias . substr($class, strlen($import->name));
				}
			}
		}

		return $throughNamespace;
	}

	private function newName(string $class): string
	{
		$short = Scope::shortName($class);
		$namespace = substr($class, 0, -strlen($short));
		if (!$this->scope->takesImports || $this->scope->isTaken($short) || $this->spellsInFull($namespace)) {
			return "\\$class";
		}
		$this->missing[] = $class;

		return $short;
	}

	/**
	 * Whether the file has attributes from this namespace, and imports none of them.
	 */
	private function spellsInFull(string $namespace): bool
	{
		$isFromThere = static fn (string $class): bool => stripos($class, $namespace) === 0;
		$spellings = array_filter($this->scope->spellings, $isFromThere, ARRAY_FILTER_USE_KEY);

		return $spellings !== [] && preg_grep('~\\\\~', $spellings, PREG_GREP_INVERT) === [];
	}

	private function addition(string $class): CodeEdit
	{
		$next = $last = null;
		foreach ($this->scope->header as $statement) {
			$first = $statement->items[0];
			if ($first->isClass && $first->prefix !== '' && stripos($class, $first->prefix) === 0) {
				return $this->additionToGroup($statement, $class);
			}
			if ($first->isClass) {
				$next ??= self::compare($first->name, $class) > 0 ? $statement : null;
				$last = $statement;
			}
		}
		if ($next !== null || $last === null) {
			return $this->layout->insertBefore(($next ?? $this->scope->header[0])->start, ["use $class;"]);
		}
		$gap = $this->layout->gapAt($last->start);
		$lineEnd = $gap === ' ' ? null : $this->layout->lineEndAfter($last->end);

		return new CodeEdit($lineEnd ?? $last->end, 0, "{$gap}use $class;");
	}

	/**
	 * @param Listing<Import> $group
	 */
	private function additionToGroup(Listing $group, string $class): CodeEdit
	{
		$name = substr($class, strlen($group->items[0]->prefix));
		foreach ($group->items as $import) {
			if (self::compare($import->name, $class) > 0) {
				return $this->layout->insertBefore($import->start, [$name], ',');
			}
		}

		return $this->layout->appendTo($group->items[count($group->items) - 1], [$name]);
	}

	/**
	 * @return list<CodeEdit>
	 */
	private function firstStatements(): array
	{
		if ($this->missing === []) {
			return [];
		}
		$statements = array_map(static fn (string $class): string => "use $class;", $this->missing);
		$offset = $this->layout->lineEndAfter($this->afterFileComment());
		if ($offset === null) {
			return [new CodeEdit($this->scope->start, 0, ' ' . implode(' ', $statements))];
		}
		$lineBreak = $this->layout->lineBreak;
		$following = strspn($this->layout->code, " \t\r\n", $offset);
		$gap = $this->layout->gapAt($offset + $following);
		$hasEmptyLine = $following > strlen($gap);

		return [new CodeEdit($offset, 0, $lineBreak . $gap . implode($gap, $statements) . ($hasEmptyLine ? '' : $lineBreak))];
	}

	/**
	 * A comment that an empty line sets apart is about the file, such as its licence, and stays on top.
	 */
	private function afterFileComment(): int
	{
		$comment = '~\G\s*+/\*(?>.*?\*/)(?=\r?\n\r?\n)~s';
		$start = $this->scope->start;

		return $start + (preg_match($comment, $this->layout->code, $found, offset: $start) === 1 ? strlen($found[0]) : 0);
	}

	/**
	 * An import that stood between two empty lines takes one of them along.
	 */
	private function withoutDoubleGap(CodeEdit $edit): CodeEdit
	{
		$length = strlen($lineBreak = $this->layout->lineBreak);
		$before = substr($this->layout->code, max(0, $edit->offset - 2 * $length), 2 * $length);
		$after = substr($this->layout->code, $edit->offset + $edit->length, $length);

		return $before . $after === str_repeat($lineBreak, 3) ? new CodeEdit($edit->offset, $edit->length + $length, '') : $edit;
	}
}
