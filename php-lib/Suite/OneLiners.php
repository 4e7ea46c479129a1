<?php declare(strict_types = 1);

namespace Tally\Suite;

use CompileError;
use Tally\Process\Setup;
use Tally\Process\UserCode;
use Throwable;

/**
 * Makes a benchmark of each -e. They are files, since opcache and the JIT pass over what eval() compiles.
 *
 * @internal
 */
final class OneLiners
{
	/**
	 * @param list<string> $codes
	 * @return array{sources: list<string>}|array{culprit: int, problem: string} the culprit is -1 for the set-up
	 */
	public static function compose(string $setupFile, string $setupCode, array $codes): array
	{
		$culprit = -1;
		try {
			$setup = new Snippet($setupCode);
			$snippets = [];
			foreach ($codes as $culprit => $code) {
				$snippets[] = new Snippet($code);
			}
		} catch (CompileError $error) {
			return ['culprit' => $culprit, 'problem' => "is not valid PHP: {$error->getMessage()}"];
		}
		try {
			UserCode::seedRandom();
			$names = array_map(strval(...), array_keys(Setup::variables($setupFile)));
		} catch (Throwable $thrown) {
			return ['culprit' => -1, 'problem' => 'threw ' . UserCode::describe($thrown)];
		}
		$names = array_filter($names, static fn (string $name): bool => preg_match('~^(?!\d)[\w\x80-\xFF]+$~D', $name) === 1);
		$sources = [];
		foreach ($snippets as $index => $snippet) {
			$sources[] = self::source($index, $setup, $snippet, array_filter($names, $snippet->mayUse(...)));
		}

		return ['sources' => $sources];
	}

	/**
	 * orchestrator/discover/one_liners.c names the files.
	 *
	 * @param array<string> $names the variables that it takes
	 */
	private static function source(int $index, Snippet $setup, Snippet $snippet, array $names): string
	{
		$class = sprintf('OneLiner%03dBench', $index + 1);
		$parameters = implode(', ', array_map(static fn (string $name): string => "\$$name", $names));
		$arguments = implode(', ', array_map(static fn (string $name): string => "\$all['$name']", $names));
		$imports = implode('; ', [...array_unique([...$setup->imports, ...$snippet->imports]), '']);
		$provider = "#[\\Tally\\Attribute\\DataProvider('variables')]";

		// The code starts on the first line, so that its lines keep their numbers.
		return <<<PHP
			<?php $imports final class $class { $provider public function bench($parameters) { $snippet->body }
				public static function variables(): array
				{
					\$all = \\Tally\\Process\\Setup::variables(__DIR__ . '/setup.php');

					return [[$arguments]];
				}
			}
			PHP;
	}
}
