<?php declare(strict_types = 1);

namespace Tally\PhpBench;

use ReflectionClass;
use ReflectionMethod;
use Tally\Exception\InvalidBenchmarkException;
use Tally\Suite\BenchmarkClass;

/**
 * Decides whose rules a class follows: PHPBench's or Tally's.
 *
 * @internal
 */
final readonly class Dialect
{
	/** These say how a benchmark is set up and called, as PHPBench's do. Tally's others go with both. */
	private const OWN_ATTRIBUTES = '~^Tally\\\\Attribute\\\\(Before|After|BeforeSample|BeforeCall|DataProvider|Params|Once)$~iD';

	/**
	 * @param bool $isForTiming whether the cases will be timed, and not counted
	 */
	public function __construct(public Settings $settings, public bool $isForTiming)
	{
	}

	/**
	 * @param ReflectionClass<object> $class
	 */
	public function isPhpBench(ReflectionClass $class): bool
	{
		$owners = self::ownersIn($class);
		$tagged = array_filter($owners, Tags::areOn(...));
		if ($tagged === [] && !$this->settings->covers((string) $class->getFileName())) {
			return false;
		}
		$feature = self::ownFeature($class, $owners);
		foreach ($feature === null ? [] : $tagged as $owner) {
			foreach (Tags::on($owner, $this->settings) as $tag) {
				$problem = "PHPBench's $tag->name is ignored, since the class uses Tally's $feature.";
				if ($tag->name === 'Assert' && $this->isForTiming) {
					throw InvalidBenchmarkException::at($owner, "$problem Keep one of the two.");
				}
				Notes::add("$class->name: $problem");
			}
		}

		return $feature === null;
	}

	/**
	 * @param ReflectionClass<object> $class
	 * @return array<ReflectionMethod|ReflectionClass<object>> the class, its parents, and all their methods
	 */
	private static function ownersIn(ReflectionClass $class): array
	{
		$parent = $class->getParentClass();

		return [$class, ...BenchmarkClass::declaredMethods($class), ...$parent === false ? [] : self::ownersIn($parent)];
	}

	/**
	 * @param ReflectionClass<object> $class
	 * @param array<ReflectionMethod|ReflectionClass<object>> $owners
	 */
	private static function ownFeature(ReflectionClass $class, array $owners): ?string
	{
		foreach ($class->getConstructor()?->getParameters() ?? [] as $parameter) {
			if (BenchmarkClass::serviceType($parameter) !== null) {
				return 'services';
			}
		}
		foreach ($owners as $owner) {
			foreach ($owner->getAttributes() as $attribute) {
				if (preg_match(self::OWN_ATTRIBUTES, $attribute->getName(), $found) === 1) {
					return "#[$found[1]]";
				}
			}
		}

		return null;
	}
}
