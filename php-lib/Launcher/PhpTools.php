<?php declare(strict_types = 1);

namespace Tally\Launcher;

/**
 * The php-config and phpize of the running PHP. Those first on the PATH often belong to another.
 *
 * @internal
 */
final readonly class PhpTools
{
	private function __construct(public string $phpConfig, public string $phpize)
	{
	}

	public static function find(): ?self
	{
		foreach (self::candidates() as $phpConfig) {
			$phpize = dirname($phpConfig) . '/' . str_replace('php-config', 'phpize', basename($phpConfig));
			if (is_executable($phpize) && self::abiOf($phpConfig) === Platform::abi()) {
				return new self($phpConfig, $phpize);
			}
		}

		return null;
	}

	/**
	 * @return iterable<string>
	 */
	private static function candidates(): iterable
	{
		// Debian's php8.2 has php-config8.2, and Alpine's php82 has php-config82.
		$names = array_unique([preg_replace('~php~', 'php-config', basename(PHP_BINARY), 1), 'php-config']);
		foreach ([dirname(PHP_BINARY), PHP_BINDIR, ...explode(':', (string) getenv('PATH'))] as $folder) {
			foreach ($names as $name) {
				yield "$folder/$name";
			}
		}
	}

	/**
	 * Reads the headers, since they are what the extension is compiled against.
	 */
	private static function abiOf(string $phpConfig): ?string
	{
		$include = Process::output([$phpConfig, '--include-dir']);
		$headers = @file_get_contents("$include/Zend/zend_modules.h") . @file_get_contents("$include/main/php_config.h");
		preg_match_all('~^#define (ZEND_MODULE_API_NO|ZTS|ZEND_DEBUG) (\d+)~m', $headers, $matches);
		$macros = array_combine($matches[1], $matches[2]);
		if (!isset($macros['ZEND_MODULE_API_NO'])) {
			return null;
		}

		return Platform::formatAbi($macros['ZEND_MODULE_API_NO'], isset($macros['ZTS']), ($macros['ZEND_DEBUG'] ?? '') === '1');
	}
}
