<?php declare(strict_types = 1);

namespace Tally\Accept;

use CompileError;
use ReflectionClass;
use ReflectionMethod;
use Tally\Exception\InvalidBenchmarkException;
use Tally\Expectation\CodeEdit;
use Tally\Expectation\ExpectationException;
use Tally\Source\Attribute;
use Tally\Source\Declaration;
use Tally\Source\Imports;
use Tally\Source\Layout;
use Tally\Source\Outline;

/**
 * One file on its way to a new text: the edits so far, and what must hold afterwards.
 *
 * @internal
 */
final class Draft
{
	private const LARGE_FILE = 256 * 1024;

	public readonly Edits $edits;

	public readonly Layout $layout;

	private ?Outline $outline = null;

	/** @var array<int, Imports> by the ID of their scope */
	private array $imports = [];

	/** @var array<int, array<int, true>> the offsets of the attributes that go, by the number of their declaration */
	private array $removed = [];

	/** @var array<string, string> the classes whose imports may have lost their last use */
	private array $retired = [];

	/** @var list<callable(Outline): bool> */
	private array $promises = [];

	public function __construct(public readonly string $path, private readonly string $code)
	{
		$this->edits = new Edits($code);
		$this->layout = new Layout($code);
	}

	/**
	 * @param ReflectionClass<object>|ReflectionMethod $declared
	 */
	public function find(ReflectionClass|ReflectionMethod $declared, bool $maybeInTrait = false): Declaration
	{
		$this->outline ??= Outline::of($this->code);

		return $this->outline->find($declared)
			?? ($maybeInTrait && $declared instanceof ReflectionMethod ? $this->outline->findInTrait($declared) : null)
			?? throw InvalidBenchmarkException::at($declared, 'Tally cannot tell its place. Give it a line of its own.');
	}

	public function edit(CodeEdit ...$edits): void
	{
		$this->edits->add($edits, 'the attributes');
	}

	public function nameFor(string $class, Declaration $at): string
	{
		return ($this->imports[spl_object_id($at->scope)] ??= new Imports($at->scope, $this->layout))->nameFor($class);
	}

	public function remove(Attribute $attribute, Declaration $from): void
	{
		$this->removed[$from->number][$attribute->start] = true;
		$this->retire($attribute->class);
	}

	public function retire(string $class): void
	{
		$this->retired[$class] = $class;
	}

	/**
	 * @param callable(Outline): bool $holds gets the outline of the new text
	 */
	public function promise(callable $holds): void
	{
		$this->promises[] = $holds;
	}

	/**
	 * @throws ExpectationException
	 */
	public function finish(): string
	{
		$this->editLists();
		$code = $this->edits->apply();
		if ($this->outline === null && !$this->wasValidPhp()) {
			return $code;
		}
		$this->outline = null;
		$this->imports = [];
		$this->releaseMemory();
		$outline = self::parse($code);
		if (($tidied = $this->withoutRetiredImports($code, $outline)) !== $code) {
			unset($outline);
			$outline = self::parse($code = $tidied);
		}
		while (($holds = array_pop($this->promises)) !== null) {
			if (!$holds($outline)) {
				throw new ExpectationException('The rewritten attributes would not read back as measured. Edit them by hand.');
			}
		}

		return $code;
	}

	/**
	 * A source may keep its numbers in any file, also in PHP that is broken on purpose.
	 */
	private function wasValidPhp(): bool
	{
		try {
			return str_ends_with($this->path, '.php') && self::parse($this->code)->scopes !== [];
		} catch (ExpectationException) {
			return false;
		}
	}

	/**
	 * PHP keeps freed memory for values of the same size, so a large file's next outline would come on top of its last.
	 */
	private function releaseMemory(): void
	{
		if (strlen($this->code) > self::LARGE_FILE) {
			gc_mem_caches();
		}
	}

	private static function parse(string $code): Outline
	{
		try {
			return Outline::of($code);
		} catch (CompileError $error) {
			$cause = $error->getMessage();

			throw new ExpectationException("The new text would not be valid PHP on line {$error->getLine()}: $cause.");
		}
	}

	/**
	 * Neighbours in a list share commas and spaces, so their edits wait until all of them are known.
	 */
	private function editLists(): void
	{
		foreach ($this->imports as $imports) {
			$this->edit(...$imports->additions());
		}
		$ranges = [];
		foreach ($this->removed as $number => $offsets) {
			foreach ($this->outline?->declarations[$number]->groups ?? [] as $group) {
				array_push($ranges, ...$group->rangesWithout(static fn (Attribute $each): bool => isset($offsets[$each->start])));
			}
		}
		$this->edit(...$this->layout->delete($ranges));
	}

	private function withoutRetiredImports(string $code, Outline $outline): string
	{
		if ($this->retired === []) {
			return $code;
		}
		$edits = new Edits($code);
		$layout = new Layout($code);
		foreach ($outline->scopes as $scope) {
			$edits->add((new Imports($scope, $layout))->removals($this->retired), 'the imports');
		}

		return $edits->apply();
	}
}
