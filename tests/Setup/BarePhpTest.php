<?php declare(strict_types = 1);

namespace Tally\Tests\Setup;

use PHPUnit\Framework\Attributes\TestWith;
use Tally\Tests\Support\Project;
use Tally\Tests\Support\Run;
use Tally\Tests\Support\TestCase;

/**
 * The real orchestrator, started by a PHP without pcntl, posix or putenv().
 */
final class BarePhpTest extends TestCase
{
	public function testCounts(): void
	{
		$result = $this->start('return str_repeat("a", 100);')->wait();

		self::assertExitCode(0, $result);
		self::assertSame('new', $result->json()['cases'][0]['status']);
	}

	#[TestWith([SIGINT])]
	#[TestWith([SIGTERM])]
	#[TestWith([SIGKILL])]
	public function testTheOrchestratorEndsWithTheLauncher(int $signal): void
	{
		$run = $this->start('touch(__DIR__ . "/started"); sleep(600);');
		$run->waitUntil(fn (): bool => is_file($this->project->path('benchmarks/started')));
		$orchestrator = trim(file_get_contents("/proc/$run->pid/task/$run->pid/children"));
		self::assertSame("tally\n", file_get_contents("/proc/$orchestrator/comm"));

		$run->signal($signal);

		self::assertExitCode(128 + $signal, $run->wait());
		// A zombie has no program.
		$wait = "while [ -e /proc/$orchestrator/exe ]; do sleep .02; done";
		self::assertExitCode(0, $this->project->run(['timeout', '30', 'sh', '-c', $wait]));
		self::assertStringEndsWith("Interrupted.\n", $run->stderr());
	}

	public function testAMissingTokenizerIsNamed(): void
	{
		if (!is_file(PHP_EXTENSION_DIR . '/tokenizer.so')) {
			self::markTestSkipped('This PHP has the tokenizer built in.');
		}
		$this->project->write('benchmarks/OneBench.php', '<?php final class OneBench { public function benchOne() {} }');

		$result = $this->project->run([PHP_BINARY, '-n', Project::checkout('bin/tally'), 'run']);

		self::assertExitCode(2, $result);
		self::assertSame("Tally needs PHP's tokenizer extension. Install it, and load it in php.ini.\n", $result->stderr);
	}

	private function start(string $body): Run
	{
		$tokenizer = is_file(PHP_EXTENSION_DIR . '/tokenizer.so') ? 'extension=tokenizer' : '';
		$this->project
			->write('php.ini', "$tokenizer\ndisable_functions=putenv,pcntl_exec,pcntl_signal,posix_geteuid\n")
			->write('benchmarks/OneBench.php', "<?php final class OneBench { public function benchOne() { $body } }");

		return new Run(
			[PHP_BINARY, '-c', 'php.ini', Project::checkout('bin/tally'), 'run', '--format=json'],
			$this->project->path(),
			['PHP_INI_SCAN_DIR' => ''],
		);
	}
}
