<?php declare(strict_types = 1);

namespace Tally\Process;

/**
 * Runs the code of --setup, once in a process.
 *
 * @internal
 */
final class Setup
{
	/** @var array<mixed>|null */
	private static ?array $variables = null;

	/**
	 * @return array<mixed> what it has left, by name
	 */
	public static function variables(string $file): array
	{
		return self::$variables ??= self::run($file);
	}

	/**
	 * @return array<mixed>
	 */
	private static function run(): array
	{
		require func_get_arg(0);

		return get_defined_vars();
	}
}
