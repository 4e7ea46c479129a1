<?php declare(strict_types = 1);

namespace Tally\Tests\Watch;

use PHPUnit\Framework\Attributes\Group;

#[Group('slow')]
final class EnduranceTest extends WatchTestCase
{
	public function testManySavesLeaveNothingBehind(): void
	{
		$this->writeProject();
		$temporary = $this->newProject();
		$watcher = new Watcher($this->project, env: ['TMPDIR' => $temporary->path()]);
		$watcher->next();
		$usage = [];
		for ($turn = 1; $turn <= 30; $turn++) {
			$watcher->save('src/Sum.php', '<?php (');
			$watcher->save('src/Sum.php', self::source('Sum', $turn));
			$watcher->save('benchmarks/OtherBench.php', '<?php (');
			$this->project->write("src/Step$turn.php", self::source("Step$turn", 1));
			$watcher->save('benchmarks/OtherBench.php', self::benchmark('Other', "Step$turn::run();"));
			$watcher->save('benchmarks/OtherBench.php', self::benchmark('Other', "Step$turn::run(); // again"));
			$watcher->save('src/Sum.php', self::source('Sum', $turn + 1));
			$usage[$turn] = [
				'descriptors' => count(glob("/proc/{$watcher->run->pid}/fd/*")),
				'processes' => count($watcher->processes()),
				'files' => count(glob($temporary->path('*/*'))),
			];
		}

		// Whether the waiting process has been started yet, and has made its file, is a matter of chance.
		foreach ($usage[5] as $what => $early) {
			self::assertLessThanOrEqual($early + 5, $usage[30][$what], $what);
		}
		$watcher->assertEqualsColdRun();
	}

	public function testEditorsGitAndLostEvents(): void
	{
		$this->writeProject();
		$git = 'git -c user.name=Test -c user.email=test@example.invalid';
		$this->shell("git init -q && git add . && $git commit -qm first");
		$watcher = new Watcher($this->project);
		$watcher->next();

		// Vim's way, with a pause while the file is missing.
		$this->shell('cd src && mv Sum.php Sum.php~ && sleep 0.02 && sed s/100/200/ Sum.php~ >Sum.php && rm Sum.php~');
		$watcher->catchUpWithColdRun();

		$this->project->write('benchmarks/deep/er/DeepBench.php', self::benchmark('Deep', 'Sum::run();'));
		$this->shell('rm -r src && mkdir src');
		$this->project->write('src/Sum.php', self::source('Sum', 300));
		$watcher->catchUpWithColdRun();

		$this->shell("git add . && $git commit -qm second && git checkout -q HEAD~");
		$watcher->catchUpWithColdRun();

		// The queue is full before the save that matters.
		$watcher->run->signal(SIGSTOP);
		for ($event = 0; $event <= (int) file_get_contents('/proc/sys/fs/inotify/max_queued_events'); $event++) {
			touch($this->project->path('benchmarks/noise-' . $event % 2));
		}
		$watcher->replace('src/Sum.php', self::source('Sum', 400));
		$watcher->run->signal(SIGCONT);
		self::assertGrew(self::SUM, $watcher->next());

		// A link in the middle of a path, in a directory that nobody watches, changes without an event.
		$outside = $this->newProject()->write('a/Sum.php', self::source('Sum', 500));
		$outside->write('b/Sum.php', self::source('Sum', 600));
		symlink('a', $outside->path('current'));
		symlink($outside->path('current/Sum.php'), $this->project->path('src/link'));
		rename($this->project->path('src/link'), $this->project->path('src/Sum.php'));
		self::assertGrew(self::SUM, $watcher->next());
		symlink('b', $outside->path('next'));
		rename($outside->path('next'), $outside->path('current'));
		self::assertGrew(self::SUM, $watcher->next());
	}

	public function testProgramsPreloadingAndKilledProcesses(): void
	{
		$this->writeProject();
		$this->project->write('tool.php', '<?php file_put_contents("stamp", "x", FILE_APPEND);');
		$command = var_export(PHP_BINARY . ' -n tool.php', true);
		$hook = "#[Tally\\Attribute\\Before] function run() { exec($command); is_file('stamp'); }";
		$this->project->write('benchmarks/OtherBench.php', self::benchmark('Other', '', $hook));
		$watcher = new Watcher($this->project);
		self::assertStringStartsWith('stamp changes in every count', $watcher->next()['notes'][0]);
		self::assertTells([self::OTHER], $watcher->save('tool.php', '<?php // nothing'));
		unlink($this->project->path('benchmarks/OtherBench.php'));
		$watcher->next();

		$victims = [...$watcher->processesNamed('server.php'), ...$watcher->processesNamed('suite.php')];
		$this->project->run(['sh', '-c', 'kill -KILL ' . implode(' ', $victims)]);
		$watcher->run->waitUntil(static fn (): bool => array_intersect($victims, $watcher->processes()) === []);
		self::assertGrew(self::SUM, $watcher->save('src/Sum.php', self::source('Sum', 200)));

		$this->project->write('preload.php', '<?php require __DIR__ . "/src/Sum.php";');
		$user = trim($this->project->run(['id', '-un'])->stdout);
		$script = $this->project->path('preload.php');
		$entries = ['opcache.enable_cli=1', "opcache.preload=$script", "opcache.preload_user=$user"];
		$watcher->save('tally.php', self::configuration('->withIniEntries(' . var_export($entries, true) . ')'));
		self::assertGrew(self::SUM, $watcher->save('src/Sum.php', self::source('Sum', 2000)));
		$watcher->assertEqualsColdRun();
	}

	private function shell(string $command): void
	{
		self::assertExitCode(0, $this->project->run(['sh', '-c', $command]));
	}
}
