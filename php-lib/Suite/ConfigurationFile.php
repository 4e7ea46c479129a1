<?php declare(strict_types = 1);

namespace Tally\Suite;

use Error;
use Tally\Configuration;
use Tally\Exception\InvalidBenchmarkException;
use Tally\Process\UserCode;

/**
 * Reads tally.php or phpbench.json.
 *
 * @internal
 */
final class ConfigurationFile
{
	public static function isJson(string $file): bool
	{
		return preg_match('~\.json(\.dist)?$~D', $file) === 1;
	}

	public static function load(string $file): Configuration
	{
		try {
			$configuration = self::isJson($file) ? Configuration::fromPhpBench($file) : self::evaluate($file);
		} catch (Error $error) {
			$place = UserCode::locate($error);

			throw new InvalidBenchmarkException(self::explain($error), $place['file'] ?? $file, $place['line']);
		}

		return $configuration instanceof Configuration ? $configuration : throw new InvalidBenchmarkException(
			'The configuration file must return a Tally\Configuration, like "return Configuration::create();".',
			$file,
			1,
		);
	}

	private static function evaluate(string $file): mixed
	{
		return require $file;
	}

	private static function explain(Error $error): string
	{
		$message = $error->getMessage();
		if (preg_match('~^Call to undefined method Tally\\\\Configuration::(\w+)~', $message, $found) === 1) {
			return "The configuration has no method $found[1]()."
				. Wording::suggest($found[1], get_class_methods(Configuration::class));
		}

		return str_starts_with($message, 'Call to private Tally\Configuration::__construct')
			? 'Start with Configuration::create(), not with "new".'
			: ucfirst(Wording::ofWrongCall($error));
	}
}
