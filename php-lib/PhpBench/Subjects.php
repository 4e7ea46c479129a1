<?php declare(strict_types = 1);

namespace Tally\PhpBench;

use ReflectionClass;
use ReflectionMethod;
use Tally\Exception\InvalidBenchmarkException;
use Tally\Suite\BenchmarkClass;

/**
 * Finds the subjects of a class, which is PHPBench's word for benchmarks.
 *
 * @internal
 */
final class Subjects
{
	private const CLASS_HOOKS = ['BeforeClassMethods', 'AfterClassMethods'];

	/**
	 * @param ReflectionClass<object> $class
	 * @return array<string, Metadata> by method, those of parents first
	 */
	public static function of(ReflectionClass $class, Settings $settings): array
	{
		$lineage = [$class];
		while (($parent = $lineage[0]->getParentClass()) !== false) {
			array_unshift($lineage, $parent);
		}
		$onClass = array_merge(...array_map(static fn (ReflectionClass $level): array => Tags::on($level, $settings), $lineage));
		$tags = [];
		foreach (array_merge(...array_map(BenchmarkClass::declaredMethods(...), $lineage)) as $method) {
			$own = self::tagsOfSubject($method, $settings);
			if ($own !== null && self::canBeCalled($class, $method->name)) {
				$name = $class->getMethod($method->name)->name;
				$tags[$name] = [...isset($tags[$name]) ? [...$tags[$name], ...self::repeatable($onClass)] : $onClass, ...$own];
			}
		}
		$constructor = $class->getConstructor();
		if ($tags !== [] && $constructor?->getNumberOfRequiredParameters() > 0) {
			throw InvalidBenchmarkException::at($constructor, 'The constructor of a class with subjects gets no arguments.');
		}

		return array_map(static fn (array $all): Metadata => Metadata::of($all, $settings->defaults), $tags);
	}

	/**
	 * An override starts from its class's values again, but must not get the class's hooks twice.
	 *
	 * @param list<Tag> $tags
	 * @return array<Tag> without the lists that are only ever appended to
	 */
	private static function repeatable(array $tags): array
	{
		$kind = static fn (Tag $tag): string => $tag->name . (int) $tag->isAttribute;
		$replaced = array_map($kind, array_filter($tags, static fn (Tag $tag): bool => !$tag->appends));

		return array_filter($tags, static fn (Tag $tag): bool => in_array($kind($tag), $replaced, true));
	}

	/**
	 * @return list<Tag>|null null if it is no subject
	 */
	private static function tagsOfSubject(ReflectionMethod $method, Settings $settings): ?array
	{
		$tags = Tags::on($method, $settings);
		$names = array_column($tags, 'name');
		if (preg_match($settings->subjectPattern, $method->name) !== 1 && !in_array('Subject', $names, true)) {
			return null;
		}
		foreach (array_intersect(self::CLASS_HOOKS, $names) as $name) {
			Notes::add("$method->class::$method->name(): $name has no effect on a method. It belongs on the class.");
		}

		return array_values(array_filter($tags, static fn (Tag $tag): bool => !in_array($tag->name, self::CLASS_HOOKS, true)));
	}

	/**
	 * @param ReflectionClass<object> $class
	 */
	private static function canBeCalled(ReflectionClass $class, string $name): bool
	{
		$isPublic = $class->hasMethod($name) && $class->getMethod($name)->isPublic();
		if (!$isPublic) {
			Notes::add("$class->name::$name() is not public, so it is left out.");
		}

		return $isPublic;
	}
}
