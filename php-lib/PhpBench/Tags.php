<?php declare(strict_types = 1);

namespace Tally\PhpBench;

use ReflectionClass;
use ReflectionMethod;
use Tally\Exception\InvalidBenchmarkException;
use Tally\Exception\InvalidSettingException;
use Tally\Suite\Attributes;

/**
 * Reads the tags on a class or method.
 *
 * @internal
 */
final class Tags
{
	private const NAMESPACE = 'PhpBench\\Attributes\\';

	/**
	 * @param ReflectionMethod|ReflectionClass<object> $owner
	 * @return list<Tag>
	 */
	public static function on(ReflectionMethod|ReflectionClass $owner, Settings $settings): array
	{
		$place = '';
		try {
			$tags = $settings->readsAnnotations ? Docblock::tags((string) $owner->getDocComment()) : [];
			foreach ($settings->readsAttributes ? $owner->getAttributes() : [] as $attribute) {
				$class = $attribute->getName();
				$name = Attributes::shortName($class);
				$place = "#[$name]: ";
				if (stripos($class, self::NAMESPACE) === 0) {
					$tags[] = Tag::of($name, $attribute->getArguments(), isAttribute: true);
				} elseif (Tag::spell($name) !== null && !class_exists($class)) {
					Notes::add("#[$name] means $class, which does not exist. Add \"use " . self::NAMESPACE . "$name;\".");
				}
			}
		} catch (InvalidSettingException $problem) {
			throw InvalidBenchmarkException::at($owner, $place . $problem->getMessage());
		}

		return $tags;
	}

	/**
	 * @param ReflectionMethod|ReflectionClass<object> $owner
	 */
	public static function areOn(ReflectionMethod|ReflectionClass $owner): bool
	{
		foreach ($owner->getAttributes() as $attribute) {
			if (stripos($attribute->getName(), self::NAMESPACE) === 0) {
				return true;
			}
		}

		return Docblock::hasTag((string) $owner->getDocComment());
	}
}
