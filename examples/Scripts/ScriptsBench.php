<?php declare(strict_types = 1);

namespace Tally\Examples\Scripts;

use Tally\Attribute\DataProvider;
use Tally\DataSet;

// phpcs:disable PSR1.Files.SideEffects -- the examples also run where there is no autoloader
require_once __DIR__ . '/ScriptExpectations.php';

/**
 * Each file in scripts/ is a case. "tally accept" writes its numbers into a comment at its top.
 */
final class ScriptsBench
{
	/**
	 * @return iterable<DataSet>
	 */
	public static function scripts(): iterable
	{
		foreach (array_diff(scandir(__DIR__ . '/scripts') ?: [], ['.', '..']) as $name) {
			$file = __DIR__ . "/scripts/$name";
			yield DataSet::named(basename($name, '.php'), [$file])->withExpectations(new ScriptExpectations($file));
		}
	}

	#[DataProvider('scripts')]
	public function benchScript(string $file): mixed
	{
		return require $file;
	}
}
