<?php declare(strict_types = 1);

namespace Tally\Source;

use CompileError;
use ReflectionClass;
use ReflectionMethod;
use Tally\Exception\InvalidSettingException;

/**
 * Where a PHP file has its namespaces, imports, classes, methods and attributes.
 *
 * @internal
 */
final class Outline
{
	/** @var array<string, list<Declaration>> a class may be declared in both branches of an "if" */
	private array $byName = [];

	/**
	 * @param list<Scope> $scopes
	 * @param list<Declaration> $declarations
	 */
	public function __construct(public readonly array $scopes, public readonly array $declarations)
	{
		foreach ($declarations as $declaration) {
			$this->byName[strtolower($declaration->name)][] = $declaration;
		}
	}

	/**
	 * @throws CompileError
	 */
	public static function of(string $code): self
	{
		if (!extension_loaded('tokenizer')) {
			throw new InvalidSettingException("Tally needs PHP's tokenizer extension. Install it, and load it in php.ini.");
		}

		return (new OutlineReader(new Cursor($code)))->read();
	}

	/**
	 * @param ReflectionClass<object>|ReflectionMethod $declared
	 */
	public function find(ReflectionClass|ReflectionMethod $declared): ?Declaration
	{
		$name = $declared instanceof ReflectionMethod ? "$declared->class::$declared->name" : $declared->name;
		$named = $this->byName[strtolower($name)] ?? [];

		return count($named) === 1 ? $named[0] : self::onLine($named, (int) $declared->getStartLine());
	}

	/**
	 * Reflection knows a trait's method only by the class that uses it, and maybe under an alias.
	 */
	public function findInTrait(ReflectionMethod $method): ?Declaration
	{
		return self::onLine($this->declarations, (int) $method->getStartLine());
	}

	/**
	 * @param list<Declaration> $declarations
	 */
	private static function onLine(array $declarations, int $line): ?Declaration
	{
		$found = array_filter($declarations, static fn (Declaration $declaration): bool => $declaration->line === $line);

		return count($found) === 1 ? reset($found) : null;
	}
}
