<?php declare(strict_types = 1);

namespace Tally\Suite;

use ReflectionClass;
use ReflectionMethod;
use ReflectionNamedType;
use ReflectionParameter;
use ReflectionUnionType;
use Tally\Attribute\After;
use Tally\Attribute\Before;
use Tally\Attribute\BeforeCall;
use Tally\Attribute\BeforeSample;
use Tally\Exception\InvalidBenchmarkException;
use Tally\Meter;
use Tally\ScratchDirectory;

/**
 * What the benchmarks of one concrete class share.
 *
 * @internal
 */
final readonly class BenchmarkClass
{
	/** Each with its key in a plan. */
	private const HOOKS = [
		Before::class => 'before',
		After::class => 'after',
		BeforeSample::class => 'beforeSample',
		BeforeCall::class => 'beforeCall',
	];

	/** @var list<ReflectionMethod> */
	public array $methods;

	/** @var list<class-string> the types of the constructor's arguments */
	public array $services;

	/** @var list<ReflectionMethod> of all kinds */
	public array $hooks;

	/** @var array<string, array<ReflectionMethod>> by their key in a plan */
	private array $hooksByKind;

	/** @var non-empty-list<Attributes> of the class, then of its parents */
	public array $lineage;

	/**
	 * @param ReflectionClass<object> $reflection
	 * @param array<string, mixed>|null $subjects by name, if PHPBench's rules say which methods are benchmarks
	 */
	public function __construct(public ReflectionClass $reflection, ?array $subjects = null)
	{
		if (!$reflection->isInstantiable()) {
			throw InvalidBenchmarkException::at($reflection, 'A benchmark must be in a class with a public constructor.');
		}
		$parameters = $subjects === null ? $reflection->getConstructor()?->getParameters() : null;
		$this->services = array_map($this->serviceFor(...), $parameters ?? []);

		$lineage = [new Attributes($reflection)];
		$declared = self::declaredMethods($reflection);
		for ($parent = $reflection->getParentClass(); $parent !== false; $parent = $parent->getParentClass()) {
			$lineage[] = new Attributes($parent);
			$declared = [...self::declaredMethods($parent), ...$declared];
		}
		$this->lineage = $lineage;

		$benchmarks = [];
		$hooks = ['before' => [], 'after' => []];
		foreach ($declared as $method) {
			// What runs is the override, if there is one, and it runs once.
			$effective = $method->isPrivate() ? $method : $reflection->getMethod($method->name);
			$key = "$effective->class::$effective->name";
			if ($subjects === null ? self::isBenchmark($method) : isset($subjects[$effective->name])) {
				$benchmarks[$key] = $effective;
			} elseif ($method->getAttributes() !== []) {
				foreach (self::hookAttributes($method)->instances as $instance) {
					$hooks[self::HOOKS[$instance::class]][$key] = $effective;
				}
			}
		}
		$this->methods = array_values($benchmarks);
		$this->hooksByKind = $hooks;
		$this->hooks = array_values(array_merge(...array_values($hooks)));
		Expectations::checkClass($this);
	}

	/**
	 * @param string $file the path by which it was found
	 * @return array<string, mixed> with the part of a worker's plan that is the same for all its benchmarks
	 */
	public function export(string $file): array
	{
		$name = static fn (ReflectionMethod $hook): array => [$hook->class, $hook->name];
		$plan = [
			'class' => $this->reflection->name,
			'provider' => null,
			'warmup' => 0,
			'services' => $this->services,
		] + array_map(static fn (array $hooks): array => array_map($name, array_values($hooks)), $this->hooksByKind);

		return ['plan' => $plan]
			+ ($this->reflection->getFileName() === $file ? [] : ['realFile' => $this->reflection->getFileName()])
			+ (in_array(ScratchDirectory::class, $this->services, true) ? ['needsScratch' => true] : []);
	}

	/**
	 * The class's attribute of this type, or the nearest parent's.
	 *
	 * @template T of object
	 * @param class-string<T> $type
	 * @return T|null
	 */
	public function inherited(string $type): ?object
	{
		foreach ($this->lineage as $attributes) {
			if (($found = $attributes->one($type)) !== null) {
				return $found;
			}
		}

		return null;
	}

	public static function marksHook(object $attribute): bool
	{
		return isset(self::HOOKS[$attribute::class]);
	}

	/**
	 * @return class-string|null
	 */
	public static function serviceType(ReflectionParameter $parameter): ?string
	{
		$type = $parameter->getType();
		foreach ($type instanceof ReflectionUnionType ? $type->getTypes() : [$type] as $member) {
			foreach ([Meter::class, ScratchDirectory::class] as $service) {
				if ($member instanceof ReflectionNamedType && strcasecmp($member->getName(), $service) === 0) {
					return $service;
				}
			}
		}

		return null;
	}

	/**
	 * @return class-string
	 */
	private function serviceFor(ReflectionParameter $parameter): string
	{
		return self::serviceType($parameter) ?? throw InvalidBenchmarkException::at(
			$this->reflection->getConstructor() ?? $this->reflection,
			"The parameter \$$parameter->name must be a Tally\\Meter or a Tally\\ScratchDirectory. Tally gives nothing else.",
		);
	}

	/**
	 * @param ReflectionClass<object> $class
	 * @return array<ReflectionMethod>
	 */
	public static function declaredMethods(ReflectionClass $class): array
	{
		return array_filter($class->getMethods(), static fn (ReflectionMethod $method): bool => $method->class === $class->name);
	}

	private static function isBenchmark(ReflectionMethod $method): bool
	{
		return str_starts_with($method->name, 'bench');
	}

	private static function hookAttributes(ReflectionMethod $method): Attributes
	{
		$attributes = new Attributes($method);
		foreach ($attributes->instances as $instance) {
			if (!self::marksHook($instance)) {
				$name = Attributes::shortName($instance::class);
				$attributes->refuse("#[$name] belongs on a benchmark, whose name starts with \"bench\".");
			}
			if ($method->isStatic() || $method->isGenerator()) {
				$attributes->refuse('A hook cannot be static or a generator.');
			}
			if ($method->isConstructor() || $method->isDestructor()) {
				$attributes->refuse('PHP calls this method itself, so as a hook it would run twice.');
			}
		}

		return $attributes;
	}
}
