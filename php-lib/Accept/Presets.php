<?php declare(strict_types = 1);

namespace Tally\Accept;

use ReflectionMethod;
use Tally\Attribute\Complexity;
use Tally\Attribute\Polynomial;
use Tally\Exception\InvalidBenchmarkException;
use Tally\Expectation\CodeEdit;
use Tally\Source\Argument;
use Tally\Source\Attribute;
use Tally\Source\Declaration;
use Tally\Source\Outline;
use Tally\Suite\Expectations;

/**
 * Replaces one preset complexity class with another.
 *
 * @internal
 * @phpstan-import-type Proposal from Rewriter
 */
final class Presets
{
	private const NAMESPACE = 'Tally\\Attribute\\';

	private const RISING = ['Constant', 'Logarithmic', 'Linear', 'Linearithmic', 'Quadratic', 'Polynomial', 'Exponential'];

	/**
	 * Classes that inherit one method share its attribute. It gets the highest class that one of them needs,
	 * and is tightened only if all of them ask for that.
	 *
	 * @param list<Proposal> $proposals
	 * @param list<Expectations> $benchmarks
	 * @return array<int, Proposal> those to follow, with their keys
	 */
	public static function choose(array $proposals, array $benchmarks): array
	{
		$places = array_map(self::placeOf(...), $proposals === [] ? [] : $benchmarks);
		$sharers = array_count_values($places);
		$rivals = $chosen = [];
		foreach ($proposals as $key => $proposal) {
			$rivals[$places[$proposal['benchmark']]][$key] = $proposal;
		}
		foreach ($rivals as $place => $all) {
			$valid = array_filter($all, static fn (array $proposal): bool => $proposal['loosens'])
				?: (count($all) === $sharers[$place] ? $all : []);
			uasort($valid, static fn (array $one, array $other): int => self::rank($other) <=> self::rank($one));
			$chosen += array_slice($valid, 0, 1, preserve_keys: true);
		}
		ksort($chosen);

		return $chosen;
	}

	/**
	 * @param string $preset its short name
	 */
	public static function replace(Draft $draft, ReflectionMethod $method, string $preset, int $degree): void
	{
		$declaration = $draft->find($method, maybeInTrait: true);
		$old = self::on($declaration)
			?? throw InvalidBenchmarkException::at($method, 'Tally cannot find its complexity class in the source.');
		$class = self::NAMESPACE . $preset;
		if (!$old->is($class)) {
			$draft->edit(new CodeEdit($old->start, strlen($old->name), $draft->nameFor($class, $declaration)));
			$draft->retire($old->class);
		}
		$wanted = $class === Polynomial::class ? (string) $degree : null;
		$draft->edit(...self::degreeEdits($draft, $old, $wanted));
		$draft->promise(static function (Outline $outline) use ($declaration, $class, $wanted): bool {
			$new = self::on($outline->declarations[$declaration->number]);

			return $new !== null && $new->is($class) && self::degreeOf($new)?->literal === $wanted;
		});
	}

	private static function placeOf(Expectations $benchmark): string
	{
		$method = $benchmark->method;
		// Reflection gives a trait's method the name of each class that uses it.
		$isFromTrait = $method->getDeclaringClass()->getTraitNames() !== [];

		return "$benchmark->methodFile:{$method->getStartLine()}:" . ($isFromTrait ? '' : $method->name);
	}

	/**
	 * @param Proposal $proposal
	 * @return array{int, int}
	 */
	private static function rank(array $proposal): array
	{
		return [(int) array_search($proposal['attribute'], self::RISING, true), $proposal['degree']];
	}

	private static function on(Declaration $method): ?Attribute
	{
		foreach ($method->groups as $group) {
			foreach ($group->items as $attribute) {
				if (stripos($attribute->class, self::NAMESPACE) === 0 && is_subclass_of($attribute->class, Complexity::class)) {
					return $attribute;
				}
			}
		}

		return null;
	}

	private static function degreeOf(Attribute $attribute): ?Argument
	{
		return $attribute->argumentsFor(['size', 'degree'])['degree'] ?? null;
	}

	/**
	 * @return list<CodeEdit>
	 */
	private static function degreeEdits(Draft $draft, Attribute $attribute, ?string $degree): array
	{
		$old = self::degreeOf($attribute);
		if ($degree !== null) {
			return [$old?->replaceValue($degree) ?? $draft->layout->addArguments($attribute, ["degree: $degree"])];
		}
		$ranges = $attribute->arguments?->rangesWithout(static fn (Argument $each): bool => $each === $old);

		return $draft->layout->delete($ranges ?? []);
	}
}
