<?php declare(strict_types = 1);

namespace Tally\Tests\Cli;

use Symfony\Component\Yaml\Yaml;
use Tally\Launcher\Part;
use Tally\Launcher\Platform;
use Tally\Tests\Setup\Package;
use Tally\Tests\Support\Project;
use Tally\Tests\Support\Result;
use Tally\Tests\Support\TestCase;

final class InitTest extends TestCase
{
	private const WORKFLOW = '.github/workflows/tally.yml';

	public function testWhatItWritesRunsAsItIs(): void
	{
		$result = $this->init([]);

		self::assertStringStartsWith(
			"Wrote benchmarks/ExampleBench.php.\nWrote tally.php.\n\nCount the benchmarks:\n  vendor/bin/tally run\n",
			$result->stdout,
		);
		$report = $this->project->tally(['run', '--format=json'])->json();
		self::assertSame(['new', 'new'], array_column($report['cases'], 'status'));
	}

	public function testItOverwritesNothing(): void
	{
		$this->project->write('benchmarks/OwnBench.php', 'mine')->write(self::WORKFLOW, 'mine');
		symlink('nowhere', $this->project->path('tally.php'));

		$result = $this->init(['--ci=github']);

		self::assertStringStartsWith(
			"Left the benchmarks in benchmarks/ as they are.\nLeft tally.php as it is.\nLeft " . self::WORKFLOW . " as it is.\n",
			$result->stdout,
		);
		self::assertSame('mine', $this->project->read(self::WORKFLOW));
		self::assertFileDoesNotExist($this->project->path('nowhere'));
		self::assertFileDoesNotExist($this->project->path('benchmarks/ExampleBench.php'));
	}

	public function testAFailureSaysWhy(): void
	{
		$result = $this->project->write('benchmarks', 'a file')->tally(['init']);

		self::assertExitCode(2, $result);
		self::assertSame("Cannot create the directory benchmarks: File exists.\n", $result->stderr);
		self::assertExitCode(2, $this->project->tally(['init', 'elsewhere']));
	}

	public function testTheWorkflowFitsAProjectInASubdirectory(): void
	{
		$this->project->run(['git', 'init']);
		$this->project->write("it's/composer.json", '{}');

		$this->init(['--ci=github'], 'my tools/vendor/bin/tally', "it's");

		$job = Yaml::parse($this->project->read(self::WORKFLOW))['jobs']['tally'];
		$install = 'composer install --no-interaction --no-progress';
		self::assertSame("./it's/", $job['defaults']['run']['working-directory']);
		self::assertSame(PHP_MAJOR_VERSION . '.' . PHP_MINOR_VERSION, $job['steps'][1]['with']['php-version']);
		self::assertStringEndsWith(" valgrind libuv1-dev libjansson-dev libsqlite3-dev\n", $job['steps'][2]['run']);
		self::assertSame("$install && $install --working-dir='my tools'\n", $job['steps'][3]['run']);
		self::assertSame("'my tools/vendor/bin/tally' run --output=tmp/tally-results\n", $job['steps'][4]['run']);
		self::assertSame("it's/tmp/tally-results", $job['steps'][5]['with']['path']);
	}

	public function testTheWorkflowsOfAReleaseInstallNothingToBuildWith(): void
	{
		Package::copyTo($this->project->path('package'));
		Package::pretendBuilt($this->project->path('package'), 'exit 1');
		Package::pretendReleased($this->project->path('package'));
		symlink(Project::checkout('templates'), $this->project->path('package/templates'));
		$this->project
			->write('package/codspeed/linux-x86_64/release.json', '{"glibc": "2.17", "id": "abc"}')
			->write('package/codspeed/linux-x86_64/tally_hooks-' . Platform::api() . '-nts.so', '');
		$env = ['TALLY_BUILDS' => getenv('TALLY_BUILDS') ?: Project::checkout(Part::Programs->output())];

		foreach (['--ci=github', '--ci=gitlab'] as $option) {
			self::assertExitCode(0, $this->project->run([PHP_BINARY, 'package/bin/tally', 'init', $option], $env));
		}

		$steps = Yaml::parse($this->project->read(self::WORKFLOW))['jobs']['tally']['steps'];
		self::assertSame(['Install the project', 'Count the benchmarks'], array_column($steps, 'name'));
		self::assertStringContainsString("--no-install-recommends git unzip\n", $this->project->read('.gitlab-ci.yml'));
	}

	public function testTheWorkflowPassesActionlint(): void
	{
		$this->init(['--ci=github']);

		$this->assertActionlintPasses(self::WORKFLOW);
	}

	public function testTheGitlabJobMakesTheArtifactsThatItNames(): void
	{
		$this->init(['--ci=gitlab']);

		$job = Yaml::parse($this->project->read('.gitlab-ci.yml'))['tally'];
		$env = ['PATH' => dirname(PHP_BINARY) . ':' . getenv('PATH')];
		self::assertExitCode(0, $this->project->run(['sh', '-c', $job['script'][0]], $env));
		self::assertMatchesRegularExpression('~^php:\d+\.\d+\.\d+-cli-bookworm$~', $job['image']);
		self::assertStringEndsWith(' git unzip valgrind libuv1-dev libjansson-dev libsqlite3-dev', $job['before_script'][1]);
		self::assertSame(['junit', 'codequality'], array_keys($job['artifacts']['reports']));
		foreach ([...$job['artifacts']['paths'], ...$job['artifacts']['reports']] as $path) {
			self::assertFileExists($this->project->path($path));
		}
		self::assertStringNotContainsString('Wrote', $this->init(['--ci=gitlab'])->stdout);
	}

	public function testAnExistingPipelineGetsAFileToInclude(): void
	{
		$this->project->write('.gitlab-ci.yml', 'stages: [test]');

		$result = $this->init(['--ci=gitlab']);

		self::assertStringContainsString(
			"Left .gitlab-ci.yml as it is.\nWrote .gitlab/tally.yml.\n\n"
				. "Add this to .gitlab-ci.yml:\n  include:\n    - local: .gitlab/tally.yml\n",
			$result->stdout,
		);
		self::assertSame('stages: [test]', $this->project->read('.gitlab-ci.yml'));
		self::assertArrayHasKey('tally', Yaml::parse($this->project->read('.gitlab/tally.yml')));
	}

	/**
	 * @param list<string> $options
	 */
	private function init(array $options, string $command = 'vendor/bin/tally', string $directory = '.'): Result
	{
		$link = $this->project->path("$directory/$command");
		if (!is_link($link)) {
			mkdir(dirname($link), recursive: true);
			symlink(Project::checkout('bin/tally'), $link);
		}
		$result = $this->project->run(['env', '-C', $directory, PHP_BINARY, $command, 'init', ...$options]);
		self::assertExitCode(0, $result);

		return $result;
	}
}
