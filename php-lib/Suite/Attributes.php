<?php declare(strict_types = 1);

namespace Tally\Suite;

use ReflectionAttribute;
use ReflectionClass;
use ReflectionMethod;
use Tally\Attribute\Complexity;
use Tally\Exception\InvalidBenchmarkException;
use Tally\Process\UserCode;
use Tally\TolerancePolicy;
use Throwable;

/**
 * Tally's attributes on one class or method, with the user's own policies and complexity classes.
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
		$name = self::shortName($class);
		if (stripos($class, self::NAMESPACE) === 0) {
			return class_exists($class) ? true : $this->refuseUnknown($name);
		}
		if (stripos($class, 'PhpBench\\') === 0) {
			return false;
		}
		if (is_a($class, TolerancePolicy::class, true) || is_a($class, Complexity::class, true)) {
			return true;
		}
		$this->refuseBrokenPolicy($class);
		$problem = match (true) {
			!class_exists(self::NAMESPACE . $name) => null,
			!class_exists($class) => 'does not exist',
			str_starts_with($class, 'PHPUnit\\') && !$this->isInTestCase() => 'Tally does not read',
			default => null,
		};
		if ($problem !== null) {
			$this->refuse("#[$name] means $class here, which $problem. Add \"use " . self::NAMESPACE . "$name;\".");
		}

		return false;
	}

	/**
	 * Ignored, it would leave the benchmark with another tolerance than its author chose.
	 */
	private function refuseBrokenPolicy(string $class): void
	{
		$name = self::shortName($class);
		if (class_exists($class)) {
			if (method_exists($class, 'allowedDifference')) {
				$this->refuse("#[$name] must implement " . TolerancePolicy::class . '.');
			}
		} elseif (preg_match('~Tolerance|Policy~i', $name) === 1 && !class_exists(self::NAMESPACE . $name)) {
			$this->refuse("#[$name] means $class here, which does not exist.");
		}
	}

	private function refuseUnknown(string $name): never
	{
		$files = scandir(dirname(__DIR__) . '/Attribute') ?: [];
		$known = array_map(static fn (string $file): string => basename($file, '.php'), $files);
		$this->refuse("Tally has no attribute #[$name]." . Wording::suggest($name, $known));
	}

	/**
	 * Anywhere else, PHPUnit's #[Before] or #[DataProvider] is an editor's wrong import.
	 */
	private function isInTestCase(): bool
	{
		$class = $this->owner instanceof ReflectionMethod ? $this->owner->class : $this->owner->name;

		return is_a($class, 'PHPUnit\Framework\TestCase', true);
	}

	/**
	 * @param ReflectionAttribute<object> $attribute
	 */
	private function instantiate(ReflectionAttribute $attribute): object
	{
		try {
			return $attribute->newInstance();
		} catch (Throwable $thrown) {
			$problem = Wording::ofWrongCall($thrown);
			$mistake = InvalidBenchmarkException::at($this->owner, '#[' . self::shortName($attribute->getName()) . "]: $problem");
			['file' => $file, 'line' => $line] = UserCode::locate($thrown);

			throw $file === $mistake->getFile() ? new InvalidBenchmarkException($mistake->getMessage(), $file, $line) : $mistake;
		}
	}
}
