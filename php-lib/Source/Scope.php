<?php declare(strict_types = 1);

namespace Tally\Source;

/**
 * One namespace of a file, with its imports.
 *
 * @internal
 */
final class Scope
{
	/** @var list<Listing<Import>> the "use" statements before the first class, which hold for all classes */
	public array $header = [];

	/** @var list<Listing<Import>> all "use" statements */
	public array $statements = [];

	/** @var array<string, true> in lower case, each word that may name a class or a namespace outside the imports */
	public array $words = [];

	/** @var array<string, string> by class in lower case, a name that an attribute has for it here */
	public array $spellings = [];

	public bool $hasClass = false;

	/** False if an import would follow a closing tag, or stand in the block of a "declare". */
	public bool $takesImports = true;

	/** @var array<string, string> by alias in lower case */
	private array $imported = [];

	/** @var array<string, string> by name, until the next import */
	private array $resolved = [];

	/**
	 * @param int $start the offset from which an import may stand
	 */
	public function __construct(public readonly string $namespace, public int $start)
	{
	}

	public static function shortName(string $class): string
	{
		return substr((string) strrchr("\\$class", '\\'), 1);
	}

	/**
	 * @param Listing<Import> $statement
	 */
	public function import(Listing $statement): void
	{
		$this->resolved = [];
		$this->statements[] = $statement;
		if (!$this->hasClass) {
			$this->header[] = $statement;
		}
		foreach ($statement->items as $import) {
			if ($import->isClass) {
				$this->imported[strtolower($import->alias)] = $import->name;
			}
		}
	}

	public function isTaken(string $word): bool
	{
		return isset($this->imported[strtolower($word)]) || isset($this->words[strtolower($word)]);
	}

	/**
	 * The class that a name means after the imports so far.
	 */
	public function resolve(string $name): string
	{
		return $this->resolved[$name] ??= $this->lookUp($name);
	}

	private function lookUp(string $name): string
	{
		$first = strtolower(explode('\\', $name, 2)[0]);
		$rest = substr($name, strlen($first));

		return ltrim(match ($first) {
			'' => $name,
			'namespace' => $this->namespace . $rest,
			default => isset($this->imported[$first]) ? $this->imported[$first] . $rest : "$this->namespace\\$name",
		}, '\\');
	}
}
