<?php declare(strict_types = 1);

namespace Tally\Tests\Machine;

use PHPUnit\Framework\Attributes\TestWith;
use Tally\Tests\Load\Servers;
use Tally\Tests\Support\Project;
use Tally\Tests\Support\Result;

/**
 * The stages that run sysbench and fio.
 */
final class ToolsTest extends MachineTestCase
{
	/** The temporary directory is often in memory. */
	private static function onDisk(): string
	{
		return '--disk=' . Project::checkout('build/obj');
	}

	public function testTheCpusFiguresAreThoseOfSysbench(): void
	{
		$real = Servers::program('sysbench');
		$env = $this->replace('sysbench', "echo \"\$*\" >>calls; $real \"\$@\" | tee -a output");

		$result = $this->rate(0, '--only=cpu', $env);

		preg_match_all('~events per second: +([\d.]+)~', $this->project->read('output'), $rates);
		preg_match_all('~--threads=(\d+)~', $this->project->read('calls'), $threads);
		self::assertEquals(array_combine(['one core', 'all cores'], $rates[1]), self::figures($result, 'cpu', 'events/s'));
		self::assertSame(['1', $result->json()['stages']['hardware']['facts']['usable cores']], $threads[1]);
	}

	public function testTheDisksFiguresAreThoseOfFioWithTheStandardSettings(): void
	{
		$real = Servers::program('fio');
		$env = $this->replace('fio', "echo \"\$*\" >>calls; $real \"\$@\" | tee last.json");

		$result = $this->rate(0, '--only=disk --disk-size=4MiB ' . self::onDisk(), $env);

		$calls = array_slice(explode("\n", trim($this->project->read('calls'))), 1);
		$standard = '--ioengine=libaio --rw=randrw --rwmixread=50 --iodepth=64 --numjobs=2 --gtod_reduce=1 --direct=1';
		foreach (['4k', '64k', '512k', '1m'] as $index => $size) {
			$expected = explode(' ', "$standard --group_reporting --bs=$size");
			self::assertSame([], array_diff($expected, explode(' ', $calls[$index])));
		}
		$job = json_decode(strstr($this->project->read('last.json'), '{'), true)['jobs'][0];
		self::assertEquals($job['read']['bw_bytes'], self::figures($result, 'disk', 'B/s')['1m read']);
		self::assertEquals($job['write']['iops'], self::figures($result, 'disk', 'IOPS')['1m write']);
		self::assertCount(8, self::figures($result, 'disk', 'IOPS'));
	}

	public function testADiskWithoutRoomOrInMemoryIsNotTested(): void
	{
		$env = $this->replace('fio', 'touch ran');
		$reason = static fn (Result $result): string => $result->json()['stages']['disk']['reason'];

		$full = $this->rate(1, '--only=disk --disk-size=1TiB ' . self::onDisk(), $env);
		$memory = $this->rate(1, '--only=disk --disk-size=4MiB --disk=/dev/shm', $env);

		self::assertMatchesRegularExpression('~^The file system has \S+ free, and needs~', $reason($full));
		self::assertStringStartsWith('The file system (tmpfs) has no direct I/O', $reason($memory));
		self::assertFileDoesNotExist($this->project->path('ran'));
	}

	#[TestWith([SIGINT])]
	#[TestWith([SIGKILL])]
	public function testASignalLeavesNoFileAndSavesNothing(int $signal): void
	{
		$script = 'for word; do case $word in --filename=*) readlink "${word#*=}" >file; esac; done; echo $$ $PPID >reached';
		$env = $this->replace('fio', "$script; exec sleep 600");
		$run = $this->start('machine --only=disk --disk-size=4MiB --save=saved.json ' . self::onDisk(), env: $env);
		$this->awaitHold($run);

		$run->signal($signal);

		self::finish(128 + $signal, $run);
		$this->awaitEndOfProcesses();
		self::assertMatchesRegularExpression('~/build/obj/\.tally-disk-\w+ \(deleted\)$~', $this->project->read('file'));
		self::assertFileDoesNotExist($this->project->path('saved.json'));
		// The next command clears the temporary directory of one that was killed.
		$this->rate(0, '--only=hardware');
	}

	public function testAMissingToolIsNamedAndTheOtherStagesRun(): void
	{
		$this->replace('none', '');
		symlink('/bin/bash', $this->project->path('tools/bash'));

		$result = $this->rate(1, '--only=cpu,disk,php', ['PATH' => $this->project->path('tools')]);

		self::assertSame(
			['hardware' => 'measured', 'cpu' => 'unavailable', 'disk' => 'unavailable', 'php' => 'measured'],
			self::statuses($result),
		);
		self::assertMatchesRegularExpression('~sysbench is missing\. To install it:\s+\S.* sysbench\n~', $result->stderr);
		self::assertMatchesRegularExpression('~fio is missing\. To install it:\s+\S.* fio\b~', $result->stderr);
		self::assertStringContainsString('Incomplete: cpu, disk.', $result->stderr);
		self::assertFalse(json_decode($this->project->read($result->json()['file']), true)['complete']);
	}

	#[TestWith(['echo "Out of luck in $PWD" >&2; exit 3'])]
	#[TestWith(['echo "sysbench 1.0.20"; echo "events per second: inf"'])]
	public function testAToolThatFailsGivesNoFigure(string $script): void
	{
		$result = $this->rate(1, '--only=cpu', $this->replace('sysbench', $script));

		self::assertSame(['hardware' => 'measured', 'cpu' => 'failed'], self::statuses($result));
		self::assertSame([], $result->json()['stages']['cpu']['figures']);
		self::assertStringNotContainsString($this->project->path(), $result->stdout);
	}
}
