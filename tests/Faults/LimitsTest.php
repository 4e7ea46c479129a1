<?php declare(strict_types = 1);

namespace Tally\Tests\Faults;

use PHPUnit\Framework\Attributes\Group;
use Tally\Tests\Support\Result;

/**
 * Limits on descriptors, memory and processes.
 */
final class LimitsTest extends FaultsTestCase
{
	private const CLOSE_INHERITED = 'for fd in {3..40}; do eval "exec $fd>&-"; done';

	public function testFewDescriptors(): void
	{
		$this->assertRightOrRefused('-n', [5, 22, 28], 'open files');
	}

	#[Group('slow')]
	public function testEveryLowLimitOfDescriptors(): void
	{
		$this->assertRightOrRefused('-n', [5, 10, ...range(18, 38)], 'open files');
	}

	public function testTheHighestLimitOfDescriptorsChangesNothing(): void
	{
		$this->at('counting-first', 'posix_getrlimit()["soft openfiles"] <= 16000 or exit(3);');
		$highest = 'ulimit -n "$(cat /proc/sys/fs/nr_open)" 2>/dev/null || ulimit -n hard; exec "$@"';

		self::assertSame(
			self::column($this->tally(0, 'run --format=json', 'ulimit -n 256; exec "$@"'), 'measured'),
			self::column($this->tally(0, 'run --format=json', $highest), 'measured'),
		);
	}

	#[Group('slow')]
	public function testMemoryCaps(): void
	{
		self::skipIfSanitized();
		$this->assertRightOrRefused('-v', range(150_000, 450_000, 50_000), 'memory');
	}

	public function testACaseThatPassesTheMemoryCapIsNotMeasured(): void
	{
		self::skipIfSanitized();
		$this->at('checking-second', 'str_repeat("x", 1900 << 20);');

		$result = $this->tally(1, 'run --format=json', 'ulimit -v 1500000; exec "$@"');

		self::assertSame(['new', 'not-measured', 'new'], self::column($result, 'status'));
		self::assertStringContainsString('memory', self::column($result, 'cause')[1]);
	}

	public function testTheOrchestratorRunsOutOfMemory(): void
	{
		self::skipIfSanitized();
		$this->at('configuration', 'leaveDescendant(true); hold(); Tally\Hooks\send(str_repeat("x", 30 << 20));');
		$run = $this->start('run');
		$this->limit($this->awaitHold($run)[1], '--as=1');

		$this->letGo();

		self::assertSame("tally: out of memory\n", self::finish(2, $run)->stderr);
	}

	public function testNoProcessCanBeStarted(): void
	{
		$this->dropPrivileges();

		$result = $this->tally(2, 'run', 'ulimit -u 1; exec "$@"');

		self::assertStringMatchesFormat("Cannot start %s: resource temporarily unavailable.\n", $result->stderr);
	}

	public function testNoServerCanBeStarted(): void
	{
		$this->dropPrivileges();
		$this->at('configuration', 'hold();');
		$run = $this->start('run');
		$this->limit($this->awaitHold($run)[1], '--nproc=1');

		$this->letGo();

		self::assertStringContainsString('resource temporarily unavailable', self::finish(2, $run)->stderr);
	}

	public function testNoWorkerCanBeForked(): void
	{
		$this->dropPrivileges();
		$this->at('counting-second', 'hold();');
		$run = $this->start('run --jobs=1 --format=json');
		$this->limit($this->awaitHold($run)[1], '--nproc=1');

		$this->letGo();

		$causes = self::column(self::finish(1, $run), 'cause');
		self::assertSame([null, null, 'Cannot fork a worker: Resource temporarily unavailable.'], $causes);
	}

	private static function skipIfSanitized(): void
	{
		if (str_contains((string) getenv('TALLY_BUILDS'), 'sanitized')) {
			self::markTestSkipped('ASan needs terabytes of address space.');
		}
	}

	/**
	 * @param list<int> $limits of which the lowest must be too low
	 */
	private function assertRightOrRefused(string $option, array $limits, string $cause): void
	{
		$line = 'run --jobs=2 --format=json';
		$right = self::column($this->tally(0, $line), 'measured');
		foreach ($limits as $limit) {
			$result = $this->start($line, self::CLOSE_INHERITED . "; ulimit $option $limit; exec \"\$@\"")->wait();
			$context = "With ulimit $option $limit: " . $result->describe();
			self::assertContains($result->exitCode, $limit === $limits[0] ? [1, 2] : [0, 1, 2], $context);
			if ($result->exitCode === 2) {
				self::assertStringContainsStringIgnoringCase($cause, $result->stderr, $context);
			} else {
				self::assertEachRightOrExplained($right, $result, $cause, $context);
			}
			$this->assertPostConditions();
		}
	}

	/**
	 * @param list<mixed> $right
	 */
	private static function assertEachRightOrExplained(array $right, Result $result, string $cause, string $context): void
	{
		$causes = array_filter(self::column($result, 'cause'));
		self::assertSame($causes === [] ? 0 : 1, $result->exitCode, $context);
		self::assertSame(array_diff_key($right, $causes), array_filter(self::column($result, 'measured')), $context);
		foreach ($causes as $text) {
			self::assertStringContainsStringIgnoringCase($cause, $text, $context);
		}
	}
}
