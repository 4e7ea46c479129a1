<?php declare(strict_types = 1);

namespace Tally\Tests\Running;

use Tally\Tests\Support\Project;
use Tally\Tests\Support\Result;
use Tally\Tests\Support\TestCase;

abstract class RunningTestCase extends TestCase
{
	/**
	 * Copies a folder of tests/fixtures/running into the project.
	 */
	final protected static function fill(Project $project, string $fixture): Project
	{
		foreach (glob(Project::checkout("tests/fixtures/running/$fixture/*")) as $file) {
			$project->write(basename($file), file_get_contents($file));
		}

		return $project;
	}

	/**
	 * @param string $calls what follows Configuration::create()
	 */
	final protected static function configure(Project $project, string $calls): void
	{
		$project->write('tally.php', "<?php return Tally\\Configuration::create()->withPaths([__DIR__])$calls;");
	}

	/**
	 * @return array<string, array<string, mixed>> the cases of the JSON report, by their IDs
	 */
	final protected static function cases(Result $result, int $exitCode = 0): array
	{
		self::assertExitCode($exitCode, $result);
		self::assertSame('', $result->stderr);

		return array_column($result->json()['cases'], null, 'id');
	}

	/**
	 * @return array<string, string> an environment in which PHP also reads an ini file that loads these
	 */
	final protected function loadExtensions(string ...$names): array
	{
		$lines = '';
		foreach ($names as $name) {
			if (!is_file(ini_get('extension_dir') . "/$name.so")) {
				self::markTestSkipped("This PHP has no $name. build/install-packages.sh --dev installs it.");
			}
			if (!extension_loaded($name)) {
				$lines .= ($name === 'xdebug' ? 'zend_extension' : 'extension') . "=$name.so\n";
			}
		}
		$this->project->write('ini/extensions.ini', $lines);

		return ['PHP_INI_SCAN_DIR' => getenv('PHP_INI_SCAN_DIR') . ':' . $this->project->path('ini')];
	}
}
