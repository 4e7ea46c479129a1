<?php declare(strict_types = 1);

namespace Tally\Tests\Engine;

use PHPUnit\Framework\Attributes\DataProvider;
use Tally\Tests\Support\Project;
use Tally\Tests\Support\Result;

/**
 * Copied code against the processor, for what a program does, and against Valgrind's translator, for its counts.
 */
final class TranslatorsTest extends EngineTestCase
{
	private const WORKLOAD = <<<'PHP'
		$text = str_repeat('The quick brown fox. ', 200);
		foreach (['md5', 'sha256', 'crc32c', 'xxh3'] as $algorithm) {
			echo hash($algorithm, $text), "\n";
		}
		for ($i = 0, $sum = 0; $i < 3000; $i++) {
			$sum += sin($i) * sqrt($i) + preg_match('~q\w{' . $i % 40 . '}~', $text);
		}
		$depth = function (int $n) use (&$depth): int {
			return $n ? array_map($depth, [$n - 1])[0] + 1 : Fiber::suspend(0);
		};
		$fiber = new Fiber($depth);
		$fiber->start(500);
		$fiber->resume(1);
		echo $sum, ' ', $fiber->getReturn();
		PHP;

	/**
	 * @return iterable<string, array{list<string>}>
	 */
	public static function programs(): iterable
	{
		yield 'awkward instructions' => [['forms.c', 'forms.S']];
		yield 'code that changes' => [['rewriting.c']];
	}

	/**
	 * @return iterable<string, array{list<string>}>
	 */
	public static function phpOptions(): iterable
	{
		$opcache = is_file(ini_get('extension_dir') . '/opcache.so') ? ['-dzend_extension=opcache'] : [];

		yield 'interpreted' => [[]];
		yield 'JIT' => [[
			...$opcache,
			'-dopcache.enable_cli=1',
			'-dopcache.file_update_protection=0',
			'-dopcache.jit=tracing',
			'-dopcache.jit_buffer_size=8M',
		]];
	}

	/**
	 * @param list<string> $sources
	 */
	#[DataProvider('programs')]
	public function testBothCountAProgramAlike(array $sources): void
	{
		$command = [$this->compile(...$sources)];

		$translated = $this->countInstructions($command, '--copy-code=no');

		self::assertSame($translated, $this->countInstructions($command, '--cache-sim=yes'));
		self::assertSame($translated, $this->countInstructions($command, '--cache-sim=no'));
	}

	/**
	 * @param list<string> $options
	 */
	#[DataProvider('phpOptions')]
	public function testBothCountPhpAlike(array $options): void
	{
		$this->project->write('workload.php', '<?php ' . self::WORKLOAD);
		$command = [PHP_BINARY, '-n', ...$options, 'workload.php'];

		$translated = $this->countInstructions($command, '--copy-code=no');

		// PHP's start reads the clock, draws random bytes and, from 8.3, parses a memory map that lists the engine's own.
		self::assertEqualsWithDelta($translated, $this->countInstructions($command, '--cache-sim=yes'), 5000);
	}

	public function testAProgramOutgrowsTheRoomForCopies(): void
	{
		self::assertGreaterThan(300_000, $this->countInstructions([$this->compile('rewriting.c'), 'fill'], '--cache-sim=yes'));
	}

	public function testAProgramHandlesItsOwnFault(): void
	{
		self::assertGreaterThan(0, $this->countInstructions([$this->compile('faults.c')], '--cache-sim=yes'));
	}

	public function testAProgramDiesOfAFaultThatItDoesNotHandle(): void
	{
		$result = $this->runInEngine([$this->compile('faults.c'), 'die'], '--cache-sim=yes');

		self::assertExitCode(139, $result);
		self::assertStringContainsString("\ntotals: ", $this->project->read('profile'));
	}

	public function testEveryThreadIsCounted(): void
	{
		$command = [$this->compile('threads.c')];

		// Three threads, each with two million rounds of at least four instructions.
		self::assertGreaterThan(24_000_000, $this->countInstructions($command, '--fair-sched=yes'));
	}

	protected function setUp(): void
	{
		if (php_uname('m') !== 'x86_64' || !str_contains(file_get_contents('/proc/cpuinfo'), ' avx2')) {
			self::markTestSkipped('Code is copied only on x86-64 with AVX2.');
		}
	}

	/**
	 * @param list<string> $command
	 */
	private function runInEngine(array $command, string $option): Result
	{
		$folder = (getenv('TALLY_BUILDS') ?: Project::checkout('codspeed/linux-x86_64')) . '/engine';
		$options = ['--tool=tally', '-q', '--command-line-only=yes', '--vgdb=no', '--callgrind-out-file=profile', $option];

		return $this->project->run(["$folder/tally-engine", ...$options, ...$command], ['VALGRIND_LIB' => $folder]);
	}

	/**
	 * Fails unless the command prints what it prints natively.
	 *
	 * @param list<string> $command
	 */
	private function countInstructions(array $command, string $option): int
	{
		$native = $this->project->run($command);
		$counted = $this->runInEngine($command, $option);

		self::assertExitCode(0, $native);
		self::assertEquals($native, $counted);
		self::assertSame(1, preg_match('~^totals: (\d+)~m', $this->project->read('profile'), $match));

		return (int) $match[1];
	}
}
