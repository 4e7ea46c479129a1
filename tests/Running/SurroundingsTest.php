<?php declare(strict_types = 1);

namespace Tally\Tests\Running;

use Tally\Tests\Support\Project;

/**
 * What a case runs with, and what must not move its numbers.
 */
final class SurroundingsTest extends RunningTestCase
{
	private const ID = 'SettingsBench::benchCalls';

	private static int $instructions;

	public static function setUpBeforeClass(): void
	{
		$project = self::fill(new Project(), 'settings');
		$result = $project->tally(['run', '--format=json', '.']);
		$project->remove();
		self::$instructions = self::cases($result)[self::ID]['measured']['instructions'];
	}

	public function testACaseGetsOnlyTheListedVariables(): void
	{
		self::configure(
			self::fill($this->project, 'settings'),
			"->withEnvironmentVariables(['KEPT', 'EMPTY', 'UNSET', 'TMPDIR'])->withIniEntries(['variables_order=EGPCS'])",
		);
		$kept = ['KEPT' => 'a=b é', 'EMPTY' => '', 'TMPDIR' => $this->project->path()];

		self::cases($this->project->tally(['run', '--format=json'], $kept + ['DROPPED' => 'x', 'UNSET' => null]));

		$fromPhp = '~^(PHP_SELF$|SCRIPT_|PATH_TRANSLATED$|DOCUMENT_ROOT$|REQUEST_TIME|arg[cv]$)~';
		foreach ($this->seenByBothProcesses() as $seen) {
			$server = array_diff_key($seen['server'], array_flip(preg_grep($fromPhp, array_keys($seen['server']))));
			self::assertEquals([$kept, $kept, $kept], [$seen['getenv'], $seen['env'], $server]);
			self::assertSame(["a=b é/\n", $this->project->path()], [$seen['child'], $seen['temporary']]);
		}
	}

	public function testXdebugAndPcovAreStrippedAndTheRestOfTheIniFilesStays(): void
	{
		$environment = $this->loadExtensions('xdebug', 'pcov', 'apcu');
		self::fill($this->project, 'settings')->write('ini/settings.ini', "pcov.enabled=1\nprecision=7\n");

		$cases = self::cases($this->project->tally(['run', '--format=json', '.'], $environment));

		self::assertSame(self::$instructions, $cases[self::ID]['measured']['instructions']);
		foreach ($this->seenByBothProcesses() as $seen) {
			self::assertSame([['apcu'], '7'], [$seen['extensions'], $seen['precision']]);
		}
	}

	public function testAnExtensionThatIsNotListedStays(): void
	{
		$environment = $this->loadExtensions('xdebug', 'pcov') + ['XDEBUG_MODE' => null];
		self::configure(self::fill($this->project, 'settings'), "->withStrippedExtensions(['pcov'])");

		$cases = self::cases($this->project->tally(['run', '--format=json'], $environment));

		self::assertGreaterThan(2 * self::$instructions, $cases[self::ID]['measured']['instructions']);
	}

	public function testABuiltInExtensionCannotBeStripped(): void
	{
		self::configure(self::fill($this->project, 'settings'), "->withStrippedExtensions(['pcre'])");

		self::assertSame(
			'The extension pcre is loaded, and not by a line of an ini file that Tally could leave out. '
				. 'Use a PHP without it, or take it out of withStrippedExtensions().',
			self::cases($this->project->tally(['run', '--format=json']), 1)[self::ID]['cause'],
		);
	}

	public function testAwkwardPathsAndLimitsChangeNoInstruction(): void
	{
		$project = self::fill($this->newProject('tally %p ünï'), 'settings');
		$temporary = $project->path(str_repeat('long %q{x} é ', 15) . '/' . str_repeat('longer', 40));
		mkdir($temporary, recursive: true);
		$tally = [PHP_BINARY, Project::checkout('bin/tally'), 'run', '--format=json', '.'];

		$result = $project->run(
			['sh', '-c', 'ulimit -n "$(ulimit -Hn)" && exec "$@"', 'sh', ...$tally],
			['TMPDIR' => $temporary, 'HOME' => null, 'PATH' => getenv('PATH') . str_repeat(':/nowhere', 500)],
		);

		self::assertSame(self::$instructions, self::cases($result)[self::ID]['measured']['instructions']);
	}

	/**
	 * @return list<array<string, mixed>>
	 */
	private function seenByBothProcesses(): array
	{
		$lines = file($this->project->path('seen'));
		self::assertCount(2, $lines);

		return array_map(static fn (string $line): array => json_decode($line, true), $lines);
	}
}
