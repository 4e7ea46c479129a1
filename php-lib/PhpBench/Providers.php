<?php declare(strict_types = 1);

namespace Tally\PhpBench;

use Generator;
use ReflectionMethod;
use Tally\Exception\InvalidSettingException;
use Tally\Process\UserCode;

/**
 * Calls a subject's ParamProviders, and crosses what they give.
 *
 * @internal
 */
final class Providers
{
	/** As for Tally's own providers. */
	private const SET_LIMIT = 100_000;

	/**
	 * @param class-string $class
	 * @param list<string> $providers
	 * @param (callable(string): void)|null $note told of what is lost
	 * @return Generator<string, array<mixed>> the parameters by the name of their set; the first provider varies fastest
	 */
	public static function sets(string $class, array $providers, ?callable $note = null): Generator
	{
		UserCode::seedRandom();
		$object = null;
		$factors = [];
		foreach ($providers as $provider) {
			$factors[] = self::collect($provider, self::call($class, $provider, $object), $note);
		}
		$total = array_product(array_map(count(...), $factors));
		if ($total > self::SET_LIMIT) {
			self::refuseTooMany('Its providers together');
		}
		$seen = [];
		for ($number = 0; $number < $total; $number++) {
			$names = $parameters = [];
			$rest = $number;
			foreach ($factors as $factor) {
				[$names[], $set] = $factor[$rest % count($factor)];
				$parameters = array_merge($parameters, $set);
				$rest = intdiv($rest, count($factor));
			}
			$name = implode(',', $names);
			if (isset($seen[$name])) {
				throw new InvalidSettingException("Two crossed sets are named \"$name\". Take the commas out of their names.");
			}
			$seen[$name] = true;
			yield $name => $parameters;
		}
	}

	/**
	 * @param class-string $class
	 * @param object|null $object made for the first provider that needs one
	 */
	private static function call(string $class, string $provider, ?object &$object): mixed
	{
		if (method_exists($class, $provider)) {
			$method = new ReflectionMethod($class, $provider);

			return $method->invoke($method->isStatic() ? null : $object ??= new $class());
		}

		return is_callable($provider)
			? $provider()
			: throw new InvalidSettingException("The provider $provider() is neither a method of the class nor a function.");
	}

	/**
	 * @param (callable(string): void)|null $note
	 * @return non-empty-list<array{string, array<mixed>}>
	 */
	private static function collect(string $provider, mixed $provided, ?callable $note): array
	{
		if (!is_iterable($provided)) {
			$given = get_debug_type($provided);
			throw new InvalidSettingException("The provider $provider() returned $given, not an iterable.");
		}
		$sets = [];
		$count = 0;
		foreach ($provided as $name => $set) {
			if (!is_array($set) || (!is_string($name) && !is_int($name))) {
				$given = get_debug_type($name) . ' => ' . get_debug_type($set);
				throw new InvalidSettingException("The provider $provider() gave $given. It must give name => array.");
			}
			$sets[$name] = [(string) $name, $set];
			if (++$count > self::SET_LIMIT) {
				self::refuseTooMany("The provider $provider()");
			}
		}
		if (count($sets) < $count && $note !== null) {
			$note("The provider $provider() gives a name twice. Only the last set of that name is kept.");
		}

		return array_values($sets) ?: throw new InvalidSettingException("The provider $provider() gave no set.");
	}

	private static function refuseTooMany(string $culprit): never
	{
		throw new InvalidSettingException("$culprit gave more sets than the limit of " . number_format(self::SET_LIMIT) . '.');
	}
}
