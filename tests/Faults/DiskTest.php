<?php declare(strict_types = 1);

namespace Tally\Tests\Faults;

use Tally\Tests\Support\Result;

/**
 * Full disks and directories that cannot be written.
 */
final class DiskTest extends FaultsTestCase
{
	public function testATemporaryDirectoryThatIsFullFromTheStart(): void
	{
		$result = $this->onSmallDisk(2, 'run', $this->temporary->path(), isFull: true);

		self::assertStringMatchesFormat("Cannot write %s: No space left on device.\n", $result->stderr);
		self::assertSame(['filling'], $this->leftOnDisk());
	}

	public function testATemporaryDirectoryThatIsFullForOneCaseChangesNoOtherNumber(): void
	{
		// New code makes the engine add to its file of translations, and that write is torn.
		$this->at('counting-second', 'is_file("fills") && fillDisk(getenv("TMPDIR")); date_create("last day of May 2020");');
		$this->at('counting-third', '@unlink(getenv("TMPDIR") . "/filling"); preg_replace("~a+~u", "", metaphone("Tally"));');
		$this->project->write('benchmarks/UltimateBench.php', <<<'PHP'
			<?php
			final class UltimateBench
			{
				public function benchIt(): string
				{
					return date_create('last day of May 2020')->format('c') . metaphone('Tally');
				}
			}
			PHP);
		$right = self::column($this->tally(0, 'run --jobs=1 --format=json'), 'measured');
		$this->project->write('fills', '');

		$result = $this->onSmallDisk(1, 'run --jobs=1 --format=json', $this->temporary->path());

		$measured = self::column($result, 'measured');
		self::assertSame([$right[0], null, $right[3]], [$measured[0], $measured[1], $measured[3]]);
		self::assertStringContainsString('No space left on device. Make room', self::column($result, 'cause')[1]);
		self::assertSame([], $this->leftOnDisk());
	}

	public function testAChildWhoseWorkCannotBeRecordedGivesNoNumber(): void
	{
		$this->project->write('benchmarks/ChildBench.php', <<<'PHP'
			<?php
			final class ChildBench
			{
				public function benchIt(): void
				{
					// The grandchild's end, and the news of its birth, find no room. The child's own end does.
					if (pcntl_fork() === 0) {
						fillDisk(getenv('TMPDIR'));
						pcntl_fork() === 0 ? exit(0) : pcntl_wait($status);
						unlink(getenv('TMPDIR') . '/filling');
						exit(0);
					}
					pcntl_wait($status);
				}
			}
			PHP);

		$result = $this->onSmallDisk(1, 'run --filter=Child --format=json', $this->temporary->path());

		self::assertStringContainsString('No space left on device', self::column($result, 'cause')[0]);
	}

	public function testAProfileThatIsCutAnywhereGivesNoNumber(): void
	{
		$this->project->write('benchmarks/CutBench.php', <<<'PHP'
			<?php
			final class CutBench
			{
				public static function lengths(): iterable
				{
					foreach ([...range(0, 700, 23), 100_000] as $length) {
						yield sprintf('%06d', $length) => [$length];
					}
				}

				#[Tally\Attribute\DataProvider('lengths')]
				public function benchIt(int $length): string
				{
					pcntl_signal(SIGXFSZ, SIG_IGN);
					posix_setrlimit(POSIX_RLIMIT_FSIZE, $length, $length);

					return md5(__FILE__);
				}
			}
			PHP);

		$result = $this->tally(1, 'run --filter=CutBench --format=json');

		$instructions = array_column(array_filter(self::column($result, 'measured')), 'instructions');
		self::assertCount(1, array_unique($instructions));
		self::assertNotSame([], $causes = array_filter(self::column($result, 'cause')));
		self::assertSame([], preg_grep('~profile is cut short~', $causes, PREG_GREP_INVERT));
	}

	public function testAnOutputDirectoryThatFillsUpKeepsNoResultsThatPass(): void
	{
		$this->at('counting-first', 'fillDisk("out");');

		$result = $this->onSmallDisk(2, 'run --filter=First --output=out --report=junit:out/junit.xml', 'out');

		self::assertSame("Cannot write out/junit.xml: No space left on device.\n", $result->stderr);
		self::assertStringContainsString('FirstBench::benchIt', $result->stdout);
		self::assertSame(['filling', 'junit.xml', 'tally-results.json'], $this->leftOnDisk());
		self::assertStringContainsString('its run did not finish', $this->tally(1, 'compare disk')->stdout);
	}

	public function testAcceptChangesNothingOnAFullDiskOrInAReadOnlyDirectory(): void
	{
		$this->tally(0, 'run --output=out');
		$sources = $this->sources();

		$result = $this->onSmallDisk(2, 'accept out', 'benchmarks', isFull: true);

		self::assertStringMatchesFormat("Cannot write %s/FirstBench.php: No space left on device.\n", $result->stderr);
		self::assertSame(['FirstBench.php', 'SecondBench.php', 'ThirdBench.php', 'filling'], $this->leftOnDisk());
		self::assertExitCode(0, $this->project->run(['diff', '-r', '--exclude=filling', 'benchmarks', 'disk']));
		self::assertSame($sources, $this->sources());

		$this->dropPrivileges();
		$result = $this->tally(2, 'accept out', 'chmod a-w .; "$@"; code=$?; chmod u+w .; exit $code');

		self::assertStringMatchesFormat("Cannot write %s/tally.lock: Permission denied.\n", $result->stderr);
		self::assertSame($sources, $this->sources());
	}

	public function testAReadOnlyOutputDirectoryIsRefusedBeforeCounting(): void
	{
		$this->at('checking-first', 'touch("has-run");');
		$this->project->write('used/tally-results.json', '');
		mkdir($this->project->path('empty'));
		$this->dropPrivileges();
		$shell = 'chmod a-w used empty; "$@"; code=$?; chmod u+w used empty; exit $code';

		$messages = [
			'empty' => 'Cannot write empty/tally-results.json',
			'empty/below' => 'Cannot create the directory empty/below',
			'used' => 'Cannot remove the earlier results used/tally-results.json',
		];
		foreach ($messages as $directory => $message) {
			self::assertSame("$message: Permission denied.\n", $this->tally(2, "run --output=$directory", $shell)->stderr);
		}
		self::assertFileDoesNotExist($this->project->path('has-run'));
	}

	/**
	 * Mounts 8 MiB over the directory, with a copy of its files, for one command. What they hold then is copied to "disk".
	 */
	private function onSmallDisk(int $exitCode, string $line, string $directory, bool $isFull = false): Result
	{
		$wrapper = ['unshare', '--map-root-user', '--mount'];
		if ($this->project->run([...$wrapper, 'mount', '-t', 'tmpfs', 'none', 'benchmarks'])->exitCode !== 0) {
			self::markTestSkipped('This system allows no private mounts.');
		}
		$shell = <<<'SH'
			mkdir -p "$DISK" && cp -R "$DISK" seed || exit 99
			mount -t tmpfs -o size=8m,mode=755 none "$DISK" && cp -R seed/. "$DISK" || exit 99
			[ -z "$IS_FULL" ] || cat /dev/zero >"$DISK/filling" 2>/dev/null
			"$@"
			code=$?
			cp -R "$DISK" disk
			exit $code
			SH;
		$env = ['DISK' => $directory, 'IS_FULL' => $isFull ? '1' : ''];

		return self::finish($exitCode, $this->start($line, $shell, $env, $wrapper));
	}

	/**
	 * @return list<string> without the launcher's cache
	 */
	private function leftOnDisk(): array
	{
		return array_values(preg_grep('~^(\.\.?|tally-\d+)$~', scandir($this->project->path('disk')), PREG_GREP_INVERT));
	}
}
