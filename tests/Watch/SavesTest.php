<?php declare(strict_types = 1);

namespace Tally\Tests\Watch;

final class SavesTest extends WatchTestCase
{
	public function testSavesOfSourcesAndBenchmarks(): void
	{
		$this->writeProject();
		$watcher = new Watcher($this->project);
		self::assertTells([self::OTHER, self::SUM], $watcher->next());
		$servers = $watcher->processesNamed('server.php');
		self::assertCount(2, $servers);

		$line = $watcher->save('src/Sum.php', self::source('Sum', 200));
		self::assertSame(['src/Sum.php'], $line['changed']);
		self::assertGrew(self::SUM, $line);

		// Neither a save that changes nothing nor a file that no case uses gets a line.
		$watcher->replace('src/Sum.php', self::source('Sum', 200));
		$watcher->replace('src/Unused.php', self::source('Unused', 1));
		self::assertGrew(self::OTHER, $watcher->save('benchmarks/OtherBench.php', self::benchmark('Other', 'Unused::run();')));

		$before = $watcher->cases[self::SUM]['measured'];
		$line = $watcher->save('src/Sum.php', '<?php final class Sum {');
		self::assertStringContainsString('ParseError', $line['cases'][self::SUM]['cause']);
		self::assertNull($line['cases'][self::SUM]['measured']);
		$line = $watcher->save('src/Sum.php', '<?php final class Sum { function run() {} function run() {} }');
		self::assertStringContainsString('Cannot redeclare', $line['cases'][self::SUM]['cause']);
		$line = $watcher->save('src/Sum.php', self::source('Sum', 300));
		self::assertSame($before, $line['cases'][self::SUM]['previous']);

		$line = $watcher->save('benchmarks/SumBench.php', '<?php class {');
		self::assertStringStartsWith('benchmarks/SumBench.php:1: ', $line['problem']);
		self::assertSame([], $line['cases']);
		self::assertNotNull($watcher->save('src/Unused.php', self::source('Unused', 500))['problem']);
		$line = $watcher->save('benchmarks/SumBench.php', self::benchmark('Sum', 'Sum::run();', '#[Tally\Attribute\Warmup(1)]'));
		self::assertTells([self::OTHER, self::SUM], $line);

		$line = $watcher->save('benchmarks/NewBench.php', self::benchmark('New', 'Missing::run();'));
		self::assertStringContainsString('Class "Missing" not found', $line['cases']['NewBench::benchNew']['cause']);
		self::assertTells(['NewBench::benchNew'], $watcher->save('src/Missing.php', self::source('Missing', 10)));
		$line = $watcher->save('benchmarks/NewBench.php', self::benchmark('New', '', 'function benchMore() { Missing::run(); }'));
		self::assertTells(['NewBench::benchMore', 'NewBench::benchNew'], $line);
		unlink($this->project->path('benchmarks/OtherBench.php'));
		self::assertSame([self::OTHER], $watcher->next()['removed']);

		$watcher->assertEqualsColdRun();
		self::assertSame($servers, $watcher->processesNamed('server.php'));
		$this->assertListensOnNoPort($watcher);
	}

	public function testWhatOnlyDiscoveryUses(): void
	{
		$this->writeProject();
		$source = static fn (int $calls): string => "<?php class Sum { const CALLS = $calls; static function run() {} }";
		$this->project->write('src/Sum.php', $source(1))->write('benchmarks/OtherBench.php', self::benchmark(
			'Other',
			'static $text = "x"; $text .= $text;',
			'#[Tally\Attribute\Warmup(Sum::CALLS)]',
		));
		$watcher = new Watcher($this->project);
		$watcher->next();

		// No worker of the other case loads the file, so only the load of the whole suite shows that it is due.
		self::assertTells([self::SUM], $watcher->save('src/Sum.php', $source(12)));
		self::assertGrew(self::OTHER, $watcher->next());
		$watcher->assertEqualsColdRun();
	}

	public function testConfigurationAndVendor(): void
	{
		$this->writeProject();
		$this->project->write('tally.php', '<?php return (;');
		$watcher = new Watcher($this->project);
		self::assertStringStartsWith('tally.php:1: ', $watcher->next()['problem']);
		self::assertTells([self::OTHER, self::SUM], $watcher->save('tally.php', self::configuration('')));
		self::assertTells([], $watcher->save('tally.php', self::configuration(' /* nothing new */')));

		// A cache that outlived a worker would go on giving the old code.
		$entries = "->withIniEntries(['opcache.enable_cli=1', 'opcache.validate_timestamps=0', 'zend.assertions=1'])";
		self::assertTells([self::OTHER, self::SUM], $watcher->save('tally.php', self::configuration($entries)));
		self::assertGrew(self::SUM, $watcher->save('src/Sum.php', self::source('Sum', 900)));
		$line = $watcher->save('benchmarks/OtherBench.php', self::benchmark('Other', 'assert(false);'));
		self::assertStringContainsString('AssertionError', $line['cases'][self::OTHER]['cause']);

		$this->project->write('lib/Sum.php', self::source('Sum', 5));
		$autoloader = str_replace('/src/', '/lib/', $this->project->read('vendor/autoload.php'));
		$this->project->run(['rm', '-r', 'vendor']);
		$this->project->write('vendor/autoload.php', $autoloader);
		$watcher->catchUpWithColdRun();
		self::assertGrew(self::SUM, $watcher->save('lib/Sum.php', self::source('Sum', 50)));
	}

	public function testDataFilesLinksAndWrites(): void
	{
		$this->writeProject();
		$outside = $this->newProject()->write('a/Sum.php', self::source('Sum', 1))->write('b/Sum.php', self::source('Sum', 900));
		unlink($this->project->path('src/Sum.php'));
		symlink($outside->path('a/Sum.php'), $this->project->path('src/Sum.php'));
		$this->project->write('data/one.txt', 'x')->write('benchmarks/DataBench.php', <<<'PHP'
			<?php
			final class DataBench
			{
				static function texts() {
					foreach (glob(__DIR__ . '/../data/*.txt') as $file) {
						yield basename($file) => [file_get_contents($file)];
					}
				}
				#[Tally\Attribute\DataProvider('texts')]
				function benchHash(string $text) { md5($text); }
				#[Tally\Attribute\After]
				function log() {
					is_file($log = __DIR__ . '/../log');
					file_put_contents($log, 'x', FILE_APPEND);
				}
			}
			PHP);
		$watcher = new Watcher($this->project);
		self::assertTells(['DataBench::benchHash@one.txt', self::OTHER, self::SUM], $watcher->next());

		// If the log made the case due again, that would be the next line.
		self::assertGrew('DataBench::benchHash@one.txt', $watcher->save('data/one.txt', str_repeat('x', 1000)));
		self::assertTells(['DataBench::benchHash@one.txt', 'DataBench::benchHash@two.txt'], $watcher->save('data/two.txt', ''));

		rename($outside->write('new', self::source('Sum', 90))->path('new'), $outside->path('a/Sum.php'));
		self::assertGrew(self::SUM, $watcher->next());
		symlink($outside->path('b/Sum.php'), $this->project->path('src/link'));
		rename($this->project->path('src/link'), $this->project->path('src/Sum.php'));
		self::assertGrew(self::SUM, $watcher->next());
		$watcher->assertEqualsColdRun();
	}

	public function testFilesThatWereOnlyLookedFor(): void
	{
		$looks = [
			'found/a.txt' => 'iterator_count(new GlobIterator("found/*.txt"))',
			'listed/b.csv' => 'iterator_count(new DirectoryIterator("glob://listed/*.csv"))',
			'benchmarks/beside.inc' => '@include "beside.inc"',
			'library/along.inc' => 'set_include_path("/nowhere:library") && @include "along.inc"',
			'writable' => 'is_writable("writable")',
			'object' => 'file_exists(new SplFileInfo("object"))',
		];
		foreach (array_values($looks) as $i => $look) {
			$body = "if ($look) { md5(str_repeat('x', 9999)); }";
			$this->project->write("benchmarks/Look{$i}Bench.php", self::benchmark("Look$i", $body));
		}
		$watcher = new Watcher($this->project);
		$watcher->next();

		foreach (array_keys($looks) as $i => $path) {
			self::assertGrew("Look{$i}Bench::benchLook$i", $watcher->save($path, '<?php'));
		}
		$watcher->assertEqualsColdRun();
	}

	public function testSaveDuringACount(): void
	{
		$this->writeProject();
		$watcher = new Watcher($this->project);
		$watcher->next();
		$started = var_export($this->project->path('started'), true);
		$watcher->replace('src/Sum.php', "<?php touch($started); while (true) usleep(1000);");
		$watcher->run->waitUntil(fn (): bool => is_file($this->project->path('started')));

		// The endless count gives no line, and is not waited for.
		self::assertGrew(self::SUM, $watcher->save('src/Sum.php', self::source('Sum', 200)));

		// A file that is new to the watcher, and changes after the count has read it.
		$late = var_export($this->project->path('src/Late.php'), true);
		$this->project->write('src/Late.php', self::source('Late', 1))->write('go', '');
		$watcher->replace('benchmarks/OtherBench.php', self::benchmark('Other', "require $late; Late::run();", <<<'PHP'
			#[Tally\Attribute\After]
			function hold() {
				file_put_contents('counts', 'x', FILE_APPEND);
				while (filesize('counts') === 2 && is_writable('go')) usleep(1000);
			}
			PHP));
		$watcher->run->waitUntil(fn (): bool => @filesize($this->project->path('counts')) === 2);
		$watcher->replace('src/Late.php', self::source('Late', 900));
		unlink($this->project->path('go'));
		self::assertTells([self::OTHER], $watcher->next());
		$watcher->assertEqualsColdRun();
	}

	private function assertListensOnNoPort(Watcher $watcher): void
	{
		$sockets = [];
		foreach ($watcher->processes() as $pid) {
			foreach (glob("/proc/$pid/fd/*") as $descriptor) {
				if (preg_match('~^socket:\[(\d+)]~', (string) @readlink($descriptor), $found) === 1) {
					$sockets[] = $found[1];
				}
			}
		}
		self::assertNotSame([], $sockets);
		$tables = array_filter(['/proc/net/tcp', '/proc/net/tcp6', '/proc/net/udp', '/proc/net/udp6'], is_file(...));
		foreach (array_merge(...array_map(file(...), $tables)) as $row) {
			self::assertNotContains(preg_split('~\s+~', trim($row))[9], $sockets);
		}
		// Nor does any of its local sockets accept connections.
		foreach (file('/proc/net/unix') as $row) {
			[, , , $flags, , , $inode] = preg_split('~\s+~', trim($row));
			self::assertFalse($flags === '00010000' && in_array($inode, $sockets, true));
		}
	}
}
