<?php declare(strict_types = 1);

namespace Tally\Tests\Engine;

use PHPUnit\Framework\Attributes\RequiresPhpExtension;

/**
 * What Tally says about counts that cannot be trusted.
 */
final class DoubtsTest extends EngineTestCase
{
	/** Makes each run longer than the last, so that two counts cannot agree by chance. */
	private const GROW = 'file_put_contents(__FUNCTION__, "x", FILE_APPEND); spin(100 * filesize(__FUNCTION__));';

	public function testVerifyNamesTheLikelyCause(): void
	{
		$this->writeBenchmarks([
			'Steady' => 'spin(1000);',
			'Clock' => 'hrtime();' . self::GROW,
			'Random' => 'random_bytes(8);' . self::GROW,
			'Socket' => 'stream_socket_pair(STREAM_PF_UNIX, STREAM_SOCK_STREAM, 0);' . self::GROW,
		]);

		$cases = $this->runBenchmarks(['--verify'], 1);

		self::assertSame('new', $cases['Steady']['status']);
		self::assertStringContainsString('The likely cause: it read a clock', $cases['Clock']['cause']);
		self::assertStringContainsString('The likely cause: it drew random bytes', $cases['Random']['cause']);
		self::assertStringContainsString('The likely cause: it used a socket', $cases['Socket']['cause']);
	}

	#[RequiresPhpExtension('ffi')]
	public function testAThreadIsCountedAndNamed(): void
	{
		$library = var_export($this->compile('-shared', '-fPIC', 'thread_at_load.c'), true);
		$this->writeBenchmarks(['Thread' => "FFI::cdef('', $library);" . self::GROW]);

		self::assertGreaterThan(3_000_000, $this->runBenchmarks()['Thread']['measured']['instructions']);
		self::assertStringContainsString('it started a thread', $this->runBenchmarks(['--verify'], 1)['Thread']['cause']);
	}

	public function testTheReportListsCasesThatMostlyWait(): void
	{
		$this->writeBenchmarks(['Asleep' => 'usleep(100_000);', 'Busy' => 'spin(1000);']);

		$result = $this->project->tally(['run']);

		self::assertExitCode(0, $result);
		$section = (string) strstr($result->stdout, 'Mostly waiting');
		self::assertMatchesRegularExpression('~benchAsleep +\d+ % +1$~m', $section);
		self::assertDoesNotMatchRegularExpression('~benchBusy +\d+ %~', $section);
	}
}
