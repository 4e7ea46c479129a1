<?php declare(strict_types = 1);

namespace Tally\Process;

use Throwable;

/**
 * What the suite process and the workers do alike with the user's code.
 *
 * @internal
 */
final class UserCode
{
	private const MESSAGE_LIMIT = 2000;

	/**
	 * Requires the file once, in a scope that has none of Tally's variables.
	 */
	public static function load(?string $file): void
	{
		if ($file !== null) {
			self::requireOnce($file);
		}
	}

	/**
	 * Makes mt_rand(), shuffle() and array_rand() give the same values in every process.
	 */
	public static function seedRandom(): void
	{
		mt_srand(1);
	}

	public static function describe(Throwable $thrown): string
	{
		$message = $thrown->getMessage();
		if (strlen($message) > self::MESSAGE_LIMIT) {
			$message = substr($message, 0, self::MESSAGE_LIMIT) . '...';
		}

		return get_debug_type($thrown) . ($message === '' ? '' : ": $message");
	}

	/**
	 * Where it was thrown or, if that is in Tally, where the user's code called Tally.
	 *
	 * @return array{file: string|null, line: int}
	 */
	public static function locate(Throwable $thrown): array
	{
		$library = dirname(__DIR__) . '/';
		foreach ([['file' => $thrown->getFile(), 'line' => $thrown->getLine()], ...$thrown->getTrace()] as $frame) {
			// The process starts from code on its command line, which is no file.
			$file = $frame['file'] ?? '';
			if (isset($frame['line']) && str_contains($file, '/') && !str_starts_with($file, $library)) {
				return ['file' => $file, 'line' => $frame['line']];
			}
		}

		return ['file' => null, 'line' => 0];
	}

	private static function requireOnce(): void
	{
		require_once func_get_arg(0);
	}
}
