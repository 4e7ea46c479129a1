<?php declare(strict_types = 1);

namespace Tally\Tests\History;

use PHPUnit\Framework\Attributes\Group;
use PHPUnit\Framework\Attributes\TestWith;
use Symfony\Component\Yaml\Yaml;
use Tally\Tests\Support\Project;

/**
 * Runs the scripts that "init --keep-history" writes, with a bare repository for the service and a new clone for each job.
 */
final class WorkflowTest extends TransferTestCase
{
	private const APP = "it's \$here";
	private const GATE = '.github/workflows/tally.yml';
	private const GITHUB = '.github/workflows/tally-history.yml';
	private const GITLAB = '.gitlab/tally-history.yml';

	/** Another job saves its results after this one has fetched. */
	private const RIVAL = <<<'SH'
		#!/bin/sh
		rm "$0"
		unset GIT_DIR GIT_INDEX_FILE
		git clone -qb tally-history "$2" .git/rival && cd .git/rival && cp "$RIVAL" runs/ && git add . &&
			git -c commit.gpgSign=false commit -qm Rival && git push -q
		SH;

	public function testItAddsAWorkflowAndLeavesTheOtherAsItIs(): void
	{
		$this->init('--ci=github');
		$gate = $this->project->read('work/.github/workflows/tally.yml');
		$this->shell('rm -r work/.github');
		$this->init('--ci=github', '--keep-history');

		$workflow = Yaml::parse($text = $this->project->read('work/' . self::GITHUB));
		self::assertSame($gate, $this->project->read('work/.github/workflows/tally.yml'));
		self::assertSame([Yaml::parse($gate)['name']], $workflow['on']['workflow_run']['workflows']);
		self::assertSame([], $workflow['permissions']);
		self::assertStringContainsString(
			"event == 'push' && github.event.workflow_run.head_repository.full_name == github.repository &&",
			$workflow['jobs']['history']['if'],
		);
		self::assertStringNotContainsString('${{', implode(array_column($workflow['jobs']['history']['steps'], 'run')));

		$this->project->write('work/.gitlab-ci.yml', "tally:\n")->write('work/' . self::GITLAB, 'mine');
		$said = $this->init('--ci=gitlab', '--keep-history');
		self::assertStringContainsString("include:\n    - local: " . self::GITLAB . "\n", $said);
		self::assertSame('mine', $this->project->read('work/' . self::GITLAB));
		$this->assertRefused('--keep-history goes with --ci.', 'init', '--keep-history');
		$this->project->write(self::GITHUB, $text);
		$this->assertActionlintPasses(self::GITHUB);
	}

	#[Group('slow')]
	#[TestWith(['github'])]
	#[TestWith(['gitlab'])]
	public function testTwoPushesOnFreshRunners(string $service): void
	{
		$this->init("--ci=$service", '--keep-history');
		$this->shell('git init -q --bare -b main remote; cd work; git remote add origin ../remote');
		$this->project->write('rival.jsonl', Exports::write([Exports::run(1, ['tags' => ['rival']])]));

		$commits = [];
		foreach (['return 1;', 'throw new Exception();'] as $push => $body) {
			$this->project->write(
				'work/' . self::APP . '/benchmarks/ExampleBench.php',
				"<?php final class ExampleBench { function benchGood() { return range(0, require 'size.php'); }\n"
					. "function benchOther() { $body } }",
			);
			$this->project->write('work/' . self::APP . '/size.php', "<?php return 10_000 << $push;");
			$this->shell('cd work; git add .; ' . self::GIT . ' commit -qm Push; git push -q origin main');
			$commits[] = $this->shell('git -C work rev-parse HEAD');
			$this->runGate($service, "gate$push", $push);
			$graph = $this->runHistory($service, "history$push", "gate$push", isSecond: $push === 1);
		}

		$this->shell('git clone -qb tally-history remote saved');
		$this->tally('history', 'import', 'saved');
		$runs = $this->exported();
		self::assertSame([null, ...$commits], array_column(array_column($runs, 'run'), 'commit'));
		self::assertSame([1, 2, 2], array_map(count(...), array_column($runs, 'results')));
		self::assertSame("Add results [skip ci]\nRival\nAdd results [skip ci]", $this->shell('git -C saved log --format=%s'));
		self::assertSame($commits[1], $this->shell('git -C remote rev-parse main'));
		foreach (['benchGood', substr($commits[0], 0, 7), substr($commits[1], 0, 7)] as $text) {
			self::assertStringContainsString($text, $graph);
		}
	}

	private function runGate(string $service, string $runner, int $exitCode): void
	{
		$this->shell("git clone -q --depth=1 \"file://\$PWD/remote\" $runner");
		$script = $service === 'github'
			? array_column($this->yaml(self::GATE)['jobs']['tally']['steps'], 'run', 'name')['Count the benchmarks']
			: $this->yaml('.gitlab-ci.yml')['tally']['script'][0];
		$this->runScript($runner, self::APP, $script, [], $exitCode);
	}

	/**
	 * The second push meets a rival, and its drift fails the job.
	 *
	 * @return string the graph that is published
	 */
	private function runHistory(string $service, string $runner, string $gate, bool $isSecond): string
	{
		$this->shell("git clone -q remote $runner; cp -R $gate/it*/tmp $runner/it*/");
		if ($isSecond) {
			$this->project->write("$runner/.git/hooks/pre-push", self::RIVAL);
			chmod($this->project->path("$runner/.git/hooks/pre-push"), 0755);
		}
		$root = $this->project->path($runner);
		if ($service === 'gitlab') {
			self::assertSame([['local' => self::GITLAB]], $this->yaml('.gitlab-ci.yml')['include']);
			['tally-history' => $job, 'tally-pages' => $pages] = $this->yaml(self::GITLAB);
			$env = ['CI_PROJECT_DIR' => $root, 'CI_REPOSITORY_URL' => $this->project->path('remote'), 'TMPDIR' => $root];
			$this->runScript($runner, $job['variables']['PROJECT_DIRECTORY'], implode($job['script']), $env, (int) $isSecond);
			$this->runScript($runner, '.', $pages['script'][0], []);

			return $this->project->read("$runner/{$pages['pages']['publish']}/index.html");
		}
		$job = $this->yaml(self::GITHUB)['jobs']['history'];
		$actions = array_column($job['steps'], 'with', 'uses');
		self::assertSame(0, $actions['actions/checkout@v4']['fetch-depth']);
		self::assertDirectoryExists("$root/{$actions['actions/download-artifact@v4']['path']}");
		foreach ($job['steps'] as $step) {
			if (isset($step['run']) && !str_starts_with($step['name'], 'Install')) {
				$env = str_replace('${{ github.workspace }}', $root, ($step['env'] ?? []) + $job['env']);
				$exitCode = (int) ($isSecond && $step['name'] === 'Look for drift');
				$this->runScript($runner, $job['defaults']['run']['working-directory'], $step['run'], $env, $exitCode);
			}
		}

		return $this->project->read("$runner/{$actions['actions/upload-pages-artifact@v3']['path']}/index.html");
	}

	/**
	 * @param array<string, string> $env
	 */
	private function runScript(string $runner, string $directory, string $script, array $env, int $exitCode = 0): void
	{
		$env += [
			'PATH' => dirname(PHP_BINARY) . ':' . getenv('PATH'),
			'XDG_DATA_HOME' => $this->project->path("$runner.data"),
			'RIVAL' => $this->project->path('rival.jsonl'),
		];
		self::assertExitCode($exitCode, $this->project->run(['env', '-C', "$runner/$directory", 'bash', '-ec', $script], $env));
	}

	/**
	 * @return array<string, mixed>
	 */
	private function yaml(string $path): array
	{
		return Yaml::parse($this->project->read("work/$path"));
	}

	private function init(string ...$options): string
	{
		$link = $this->project->path('work/' . self::APP . '/vendor/bin/tally');
		if (!is_link($link)) {
			mkdir(dirname($link), recursive: true);
			symlink(Project::checkout('bin/tally'), $link);
			$this->shell('git init -qb main work');
		}
		$result = $this->project->run(['env', '-C', 'work/' . self::APP, PHP_BINARY, 'vendor/bin/tally', 'init', ...$options]);
		self::assertExitCode(0, $result);

		return $result->stdout;
	}
}
