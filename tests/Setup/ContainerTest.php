<?php declare(strict_types = 1);

namespace Tally\Tests\Setup;

use Tally\Launcher\Container;
use Tally\Launcher\Platform;
use Tally\Tests\Support\TestCase;

final class ContainerTest extends TestCase
{
	private const IMAGE = 'php:' . PHP_MAJOR_VERSION . '.' . PHP_MINOR_VERSION . '-cli';
	private const ARGUMENTS = ['run', '--filter=App\\Sort(a|b) "it\'s" $HOME `id` ž', '', '*'];

	public function testOnAMacAShellGivesDockerTheUsersArguments(): void
	{
		$root = $this->project->path("Jo's site");
		$builds = "Jo's site/web/vendor/tally/tally/codspeed/linux-aarch64";
		$this->project->write("Jo's site/.git", '')->write("Jo's site/web/composer.json", '')->write("$builds/release.json", '');
		$this->project->write("$builds/tally_hooks-" . Platform::api() . '-nts.so', '');
		$advise = static fn (string $machine): string
			=> Container::around("$root/web", "$root/web/vendor/bin/tally", "$root/web/vendor/tally/tally", 'Darwin', $machine)
				->advice([...self::ARGUMENTS, "--report=junit:$root/out.xml", "$root-other"]);

		self::assertStringStartsWith('Tally cannot count on macOS: ', $advise('arm64'));
		self::assertSame(
			[
				'run', '--rm', '--init', '-v', "$root:/app", '-w', '/app/web', self::IMAGE,
				'php', '/app/web/vendor/bin/tally', ...self::ARGUMENTS, '--report=junit:/app/out.xml', "$root-other",
			],
			$this->wordsFor('docker', self::commandIn($advise('arm64'))),
		);
		self::assertStringContainsString('apt-get install', $advise('x86_64'));
	}

	public function testAPackageElsewhereAndWithoutBuildsIsMountedAndBuilt(): void
	{
		$container = new Container('Darwin', '/site', '/site', '/opt/tally/bin/tally', '/opt/tally', false);

		$words = $this->wordsFor('docker', self::commandIn($container->advice(self::ARGUMENTS)));
		$script = array_pop($words);

		self::assertSame(
			'run --rm --init -v /site:/app -w /app -v /opt/tally:/tally:ro -v tally-cache:/root/.cache/tally '
			. self::IMAGE . ' sh -c',
			implode(' ', $words),
		);
		$this->project->write('bin/apt-get', "#!/bin/sh\necho \"\$@\" | tee -a installed\n");
		self::assertSame(['/tally/bin/tally', ...self::ARGUMENTS], $this->wordsFor('php', $script));
		self::assertStringEndsWith(" valgrind libuv1-dev libjansson-dev libsqlite3-dev\n", $this->project->read('installed'));
	}

	public function testALoadTestGetsItsLibrariesItsTokenAndItsTextsAsTheyAre(): void
	{
		$advise = static fn (bool $isBuilt, string ...$arguments): string
			=> (new Container('Windows', 'C:\\a', 'C:\\a', 'C:\\a\\tally', 'C:\\a', $isBuilt))->advice($arguments);

		$advice = $advise(true, 'load', '--body={"a":"\\n"}', '-H', 'A: b\\c', '--body-file=d\\e');

		self::assertStringEndsWith(
			' -e TALLY_LOAD_TOKEN ' . self::IMAGE . " php /app/tally load '--body={\"a\":\"\\n\"}' -H 'A: b\\c' --body-file=d/e",
			self::commandIn($advice),
		);
		self::assertStringContainsString('host.docker.internal', $advice);
		self::assertStringContainsString(' libsqlite3-dev libcurl4-openssl-dev libssl-dev >&2', $advise(false, 'load'));
		self::assertStringContainsString(' --no-install-recommends sysbench fio >&2', $advise(true, 'machine'));
	}

	public function testOnWindowsItIsForPowerShellAndPathsGetSlashes(): void
	{
		$root = 'C:\\Users\\Jo O\'Neil\\site';
		$vendor = "$root\\vendor";
		$container = new Container('Windows', $root, "$root\\web", "$vendor\\bin\\tally", "$vendor\\tally\\tally", true);

		$advice = $container->advice([
			'run', 'benchmarks\\Sort', '--filter', 'App\\Sort@$a’b', '--filter=A\\B',
			'--output=c:\\users\\jo o\'neil\\site\\tmp', '--',
		]);

		self::assertStringContainsString('Tally cannot count on Windows: ', $advice);
		self::assertStringContainsString('from PowerShell:', $advice);
		self::assertSame(
			"docker run --rm --init -v 'C:\\Users\\Jo O''Neil\\site:/app' -w /app/web " . self::IMAGE . ' php '
			. "/app/vendor/bin/tally run benchmarks/Sort --filter 'App\\Sort@\$a’’b' '--filter=A\\B' --output=/app/tmp '--'",
			self::commandIn($advice),
		);
	}

	private static function commandIn(string $advice): string
	{
		return trim(explode("\n\n", $advice)[1]);
	}

	/**
	 * @return list<string> the arguments that a program gets when a shell runs the command
	 */
	private function wordsFor(string $program, string $command): array
	{
		$this->project->write("bin/$program", "#!/bin/sh\nprintf '%s\\0' \"\$@\"\n")->run(['chmod', '-R', '+x', 'bin']);
		$path = $this->project->path('bin') . ':' . getenv('PATH');
		$result = $this->project->run(['/bin/sh', '-c', $command], ['PATH' => $path]);
		self::assertExitCode(0, $result);

		return explode("\0", substr($result->stdout, 0, -1));
	}
}
