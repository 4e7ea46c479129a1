<?php declare(strict_types = 1);

namespace Tally\Tests\Faults;

final class PrivacyTest extends FaultsTestCase
{
	private const TELLS_WORKSPACE = 'file_put_contents("workspace", dirname(readlink("/proc/self/fd/4")));';

	public function testTemporaryDirectoriesArePrivateWhateverTheUmask(): void
	{
		$this->at('configuration', 'hold();');
		$run = $this->start('list', 'umask 0; exec "$@"');
		$this->awaitHold($run);

		$modes = array_map(static fn (string $path): int => fileperms($path) & 0777, glob($this->temporary->path('*')));

		$this->letGo();
		self::finish(0, $run);
		self::assertSame([0700], array_unique($modes));
	}

	public function testADirectoryThatOthersCouldHaveWrittenIsNotUsedOrEmptied(): void
	{
		$name = fn (string $suffix): string => $this->temporary->path('tally-' . posix_geteuid() . "-$suffix");
		$this->project->write('linked/precious', '');
		chmod($this->project->path('linked'), 0700);
		symlink($this->project->path('linked'), $name('000'));
		foreach (['001' => 0777, '002' => posix_geteuid() === 0 ? 0700 : 0770] as $suffix => $mode) {
			mkdir($name($suffix));
			touch($name($suffix) . '/precious');
			chmod($name($suffix), $mode);
		}
		@chown($name('002'), 65534);
		$this->at('configuration', self::TELLS_WORKSPACE);

		$this->tally(0, 'list');

		self::assertSame($name('003'), $this->project->read('workspace'));
		foreach (['000', '001', '002'] as $suffix) {
			self::assertFileExists($name($suffix) . '/precious');
			rename($name($suffix), $this->temporary->path($suffix));
		}
	}

	public function testTheCacheStandsInForATmpdirInWhichOthersCanRename(): void
	{
		chmod($this->temporary->path(), 0777);
		$this->at('configuration', self::TELLS_WORKSPACE);
		$cache = $this->newProject();

		$this->tally(0, 'list', env: ['TALLY_CACHE_DIR' => $cache->path()]);

		self::assertSame($cache->path(), dirname($this->project->read('workspace')));
		self::assertDirectoryDoesNotExist($this->project->read('workspace'));
	}

	public function testResultsHoldNoValuesOfVariables(): void
	{
		$this->project->write('tally.php', str_replace(
			"create()",
			"create()->withEnvironmentVariables(['PASSWORD', 'DSN'])->withIniEntries(['mysqli.default_pw=\${PASSWORD}'])",
			$this->project->read('tally.php'),
		));
		$this->at('checking-second', '
			echo "Using ", getenv("PASSWORD"), json_encode(getenv("DSN"));
			throw new Exception("Refused " . getenv("PASSWORD"));
		');
		$env = ['PASSWORD' => "secret\e-one", 'DSN' => 'db://me:secret@db/app', 'TOKEN' => 'secret-two'];

		$this->tally(1, 'run --output=out --accept', env: $env);

		self::assertStringNotContainsString('secret', $this->project->read('out/tally-results.json') . implode($this->sources()));
		$compared = $this->tally(1, 'compare out --format=json');
		self::assertStringContainsString('Refused ${PASSWORD}', self::column($compared, 'cause')[1]);
		self::assertStringContainsString('Using ${PASSWORD}', self::column($compared, 'output')[1]);
	}
}
