<?php declare(strict_types = 1);

namespace Tally\Exception;

use LogicException;
use ReflectionClass;
use ReflectionMethod;

/**
 * A mistake in a benchmark. Its file and line are those of the mistake.
 *
 * @internal
 */
final class InvalidBenchmarkException extends LogicException
{
	public function __construct(string $message, string $file, int $line)
	{
		parent::__construct($message);
		$this->file = $file;
		$this->line = $line;
	}

	/**
	 * @param ReflectionMethod|ReflectionClass<object> $culprit
	 */
	public static function at(ReflectionMethod|ReflectionClass $culprit, string $problem): self
	{
		$name = $culprit instanceof ReflectionMethod ? "$culprit->class::$culprit->name()" : $culprit->name;

		return new self("$name: $problem", (string) $culprit->getFileName(), (int) $culprit->getStartLine());
	}
}
