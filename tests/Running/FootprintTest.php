<?php declare(strict_types = 1);

namespace Tally\Tests\Running;

final class FootprintTest extends RunningTestCase
{
	public function testAWorkerIsSmallAndTheServerDoesNotGrow(): void
	{
		$this->project->write('ManyBench.php', <<<'PHP'
			<?php
			final class ManyBench
			{
				public static function numbers(): array
				{
					return array_chunk(range(1, 200), 1);
				}

				#[Tally\Attribute\DataProvider('numbers')]
				public function benchPattern(int $number): void
				{
					preg_match("~a{$number}b+~", md5("$number"));
				}

				#[Tally\Attribute\After]
				public function note(): void
				{
					preg_match('~VmHWM:\s*(\d+)~', file_get_contents('/proc/self/status'), $worker);
					preg_match('~RssAnon:\s*(\d+)~', file_get_contents('/proc/' . posix_getppid() . '/status'), $server);
					file_put_contents('kibibytes', "$worker[1] $server[1]\n", FILE_APPEND);
				}
			}
			PHP);

		self::assertCount(200, self::cases($this->project->tally(['run', '--jobs=1', '--format=json'])));

		// The native runs come first.
		$counted = array_slice(explode("\n", trim($this->project->read('kibibytes'))), 200);
		$rows = array_map(static fn (string $line): array => sscanf($line, '%d %d'), $counted);
		self::assertLessThan(150 * 1024, max(array_column($rows, 0)));
		self::assertLessThan(256, $rows[199][1] - $rows[99][1]);
	}
}
