<?php declare(strict_types = 1);

namespace Tally\Tests\PhpBench;

use Tally\Tests\Support\Result;
use Tally\Tests\Support\TestCase;

abstract class PhpBenchTestCase extends TestCase
{
	final protected function configure(array $settings = []): void
	{
		$this->project
			->write('phpbench.json', json_encode($settings + ['runner.path' => 'perf', 'runner.bootstrap' => 'boot.php']))
			->write('boot.php', '<?php function note($text) { file_put_contents(__DIR__ . "/log", "$text\n", FILE_APPEND); }');
	}

	final protected function writeClass(string $name, string $code): void
	{
		$this->project->write("perf/$name.php", "<?php\n\nuse PhpBench\\Attributes as Bench;\n\n$code\n");
	}

	/**
	 * @return list<string>
	 */
	final protected function takeLog(): array
	{
		$lines = explode("\n", trim($this->project->read('log')));
		unlink($this->project->path('log'));

		return $lines;
	}

	/**
	 * @return list<string>
	 */
	final protected function ids(string ...$options): array
	{
		$result = $this->project->tally(['list', ...$options]);
		self::assertExitCode(0, $result);

		return explode("\n", trim($result->stdout));
	}

	final protected static function cases(Result $result): array
	{
		return array_column($result->json()['cases'], null, 'id');
	}
}
