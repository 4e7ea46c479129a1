<?php declare(strict_types = 1);

namespace Tally\Suite;

use ReflectionAttribute;
use ReflectionClass;
use ReflectionMethod;
use Tally\Exception\InvalidBenchmarkException;
use Tally\Process\UserCode;
use Throwable;

/**
 * Tally's attributes on one class or method.
 *
 * @internal
 */
final readonly class Attributes
{
	private const NAMESPACE = 'Tally\\Attribute\\';

	/** @var list<object> in the order in which they are written */
	public array $instances;

	/**
	 * @param ReflectionMethod|ReflectionClass<object> $owner
	 */
	public function __construct(public ReflectionMethod|ReflectionClass $owner)
	{
		$instances = [];
		foreach ($owner->getAttributes() as $attribute) {
			if ($this->isOurs($attribute->getName())) {
				$instances[] = $this->instantiate($attribute);
			}
		}
		$this->instances = $instances;
	}

	/**
	 * @template T of object
	 * @param class-string<T> $type
	 * @return T|null
	 */
	public function one(string $type): ?object
	{
		$found = null;
		foreach ($this->instances as $instance) {
			if ($instance instanceof $type) {
				$found = $found === null ? $instance : $this->refuse(sprintf(
					'#[%s] and #[%s] contradict each other. Keep one.',
					self::shortName($found::class),
					self::shortName($instance::class),
				));
			}
		}

		return $found;
	}

	public function refuse(string $problem): never
	{
		throw InvalidBenchmarkException::at($this->owner, $problem);
	}

	public static function shortName(string $class): string
	{
		return substr((string) strrchr("\\$class", '\\'), 1);
	}

	/**
	 * PHP ignores an attribute that it does not know. Here that would drop a hook, or a case's numbers.
	 */
	private function isOurs(string $class): bool
	{
		if (class_exists($class)) {
			return stripos($class, self::NAMESPACE) === 0;
		}
		$name = self::shortName($class);
		if (stripos($class, self::NAMESPACE) === 0) {
			$this->refuse("Tally has no attribute #[$name].");
		}
		if (class_exists(self::NAMESPACE . $name)) {
			$this->refuse("#[$name] means $class here, which does not exist. Add \"use " . self::NAMESPACE . "$name;\".");
		}

		return false;
	}

	/**
	 * @param ReflectionAttribute<object> $attribute
	 */
	private function instantiate(ReflectionAttribute $attribute): object
	{
		try {
			return $attribute->newInstance();
		} catch (Throwable $thrown) {
			$problem = preg_replace('~^\S+::__construct\(\): |, called in .*~s', '', $thrown->getMessage());
			$mistake = InvalidBenchmarkException::at($this->owner, '#[' . self::shortName($attribute->getName()) . "]: $problem");
			['file' => $file, 'line' => $line] = UserCode::locate($thrown);

			throw $file === $mistake->getFile() ? new InvalidBenchmarkException($mistake->getMessage(), $file, $line) : $mistake;
		}
	}
}
