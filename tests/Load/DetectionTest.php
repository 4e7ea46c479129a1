<?php declare(strict_types = 1);

namespace Tally\Tests\Load;

use PHPUnit\Framework\Attributes\DataProvider;
use Random\Engine\Mt19937;
use Random\Randomizer;
use Tally\Load\Cores;
use Tally\Load\FpmConfiguration;
use Tally\Tests\Support\TestCase;

/**
 * The environment route's reading of files that the machine under test may not have.
 */
final class DetectionTest extends TestCase
{
	public static function systems(): iterable
	{
		$eight = ['proc/self/status' => "Cpus_allowed:\tff\nCpus_allowed_list:\t0-7\n"];
		yield 'nothing' => [null, []];
		yield 'affinity' => [4, ['proc/self/status' => "Cpus_allowed_list:\t0,2-3,9\n"]];
		yield 'offline' => [2, $eight + ['sys/devices/system/cpu/online' => "0-1\n"]];
		yield 'container' => [2, $eight + ['proc/self/cgroup' => "0::/\n", 'sys/fs/cgroup/cpu.max' => "150000 100000\n"]];
		yield 'high quota' => [8, $eight + ['proc/self/cgroup' => "0::/\n", 'sys/fs/cgroup/cpu.max' => "900000 100000\n"]];
		yield 'parent' => [3, $eight + [
			'proc/self/cgroup' => "0::/web/fpm\n",
			'sys/fs/cgroup/web/cpu.max' => "300000 100000\n",
			'sys/fs/cgroup/web/fpm/cpu.max' => "max 100000\n",
		]];
		yield 'version 1' => [5, $eight + [
			'proc/self/cgroup' => "5:cpuset:/other\n4:cpu,cpuacct:/web\n",
			'sys/fs/cgroup/cpu/cpu.cfs_quota_us' => "-1\n",
			'sys/fs/cgroup/cpu/cpu.cfs_period_us' => "100000\n",
			'sys/fs/cgroup/cpu/web/cpu.cfs_quota_us' => "250000\n",
			'sys/fs/cgroup/cpu/web/cpu.cfs_period_us' => "50000\n",
			'sys/fs/cgroup/cpu/other/cpu.cfs_quota_us' => "1\n",
			'sys/fs/cgroup/cpu/other/cpu.cfs_period_us' => "1\n",
		]];
	}

	#[DataProvider('systems')]
	public function testCores(?int $expected, array $files): void
	{
		array_map($this->project->write(...), array_keys($files), $files);

		self::assertSame($expected, (new Cores($this->project->path()))->available());
	}

	public static function configurations(): iterable
	{
		yield 'plain' => [5, "[www]\npm.max_children = 5\n"];
		yield 'decorated' => [5, "[WWW] ; ours\r\n;pm.max_children = 9\r\n  PM.max_children=\"5\" ; five\r\nenv[A] = b"];
		yield 'other pools' => [5, "[a]\npm.max_children = 1\n[www]\nenv[A]=b\npm.max_children = 5\n[b]\npm.max_children = 2\n"];
		yield 'the last holds' => [7, "[www]\npm.max_children = 5\ninclude = @/pools/*.conf\n"];
		yield 'after an include' => [5, "include = @/pools/*.conf\n[www]\npm.max_children = 5\n"];
		yield 'no such pool' => [null, "[a]\npm.max_children = 5\n"];
		yield 'variable' => [null, "[www]\npm.max_children = 5\npm.max_children = \${CHILDREN}\n"];
		yield 'sum' => [null, "[www]\npm.max_children = 4|1\n"];
		yield 'capped' => [null, "[global]\nprocess.max = 3\n[www]\npm.max_children = 5\n"];
		yield 'relative include' => [null, "[www]\npm.max_children = 5\ninclude = pools/*.conf\n"];
		yield 'missing include' => [null, "[www]\npm.max_children = 5\ninclude = @/gone.conf\n"];
		yield 'circle' => [null, "[www]\npm.max_children = 5\ninclude = @/fpm.conf\n"];
	}

	#[DataProvider('configurations')]
	public function testPoolSize(?int $expected, string $text): void
	{
		$this->project->write('pools/a.conf', "[www]\npm.max_children = 6\n");
		$this->project->write('pools/b.conf', "[www]\npm.max_children = 7\n");

		self::assertSame($expected, $this->poolSize($text, PHP_INT_MAX));
	}

	public function testAFileThatChangedSinceTheStartIsNotBelieved(): void
	{
		self::assertNull($this->poolSize("[www]\npm.max_children = 5\n", time() - 10));
	}

	public function testOtherLinesDoNotChangeThePoolSize(): void
	{
		$random = new Randomizer(new Mt19937(9));
		$pieces = ['pm', '.', '=', ' ', '"', "'", ';', '$', '{', '}', ']', 'env[A]', '5', "\t", "\xff", '\\', "\0", 'max'];
		for ($round = 0; $round < 100; $round++) {
			$noise = static fn (): string => 'x' . implode(array_slice($random->shuffleArray($pieces), 0, $random->getInt(0, 8)));
			$text = "{$noise()}\n[www]\n{$noise()}\npm.max_children = 12\n{$noise()}";
			self::assertSame(12, $this->poolSize($text, PHP_INT_MAX), $text);
		}
	}

	private function poolSize(string $text, int $startedAt): ?int
	{
		$this->project->write('fpm.conf', str_replace('@', $this->project->path(), $text));

		return FpmConfiguration::poolSize($this->project->path('fpm.conf'), 'www', $startedAt);
	}
}
