<?php declare(strict_types = 1);

namespace Tally\Tests\History;

use PHPUnit\Framework\Attributes\Group;
use Tally\Tests\Against\AgainstTestCase;

final class ViewsTest extends AgainstTestCase
{
	private const SUITE = <<<'PHP'
		<?php
		require_once __DIR__ . '/../lib.php';
		class WorkBench
		{
			function benchWork() { work(); }
			function benchStill() { for ($i = 0; $i < 5000; $i++); }
		}
		PHP;

	public function testShowsHistoryDriftAndLastResults(): void
	{
		self::assertStringStartsWith('This project has no history yet.', $this->tally(['history'])->stdout);
		self::assertStringContainsString('does not exist', $this->tally(['history', '--history=mistyped'])->stdout);
		self::assertRefused('no history yet', $this->tally(['report']));
		self::assertRefused('Nothing to check', $this->tally(['history', '--drift']));
		self::assertRefused('Options go after "tally history prune".', $this->tally(['history', '--on=a', 'prune']));
		$first = $this->measure(10000, 'Start');
		self::assertRefused('Nothing to check', $this->tally(['history', '--drift']));
		self::assertExitCode(0, $this->tally(['run', '--accept']));
		$second = $this->commitWork(15000, "Slow \e[31m::error::down");
		$run = $this->tally(['run', '--format=json']);

		$history = $this->tally(['history'])->stdout;
		self::assertStringContainsString("History of main: 2 runs\n", $history);
		self::assertStringNotContainsString("\e", $history);
		self::assertMatchesRegularExpression("~^  benchWork +▁█ +[\d.]+K +\+(49|50)\.\d % +[\d.]+K  $first$~m", $history);
		self::assertMatchesRegularExpression('~^  benchStill +▁▁ +([\d.]+K) +0\.0 % +\1 ~m', $history);
		$series = $this->tally(['history', '/work$/i', '--metric=cycles', '--format=json'])->json()['series'];
		self::assertSame([self::cases($run)['Work']['measured']['cycles']], array_column($series, 'last'));
		self::assertRefused("Did you mean 'benchWork'?", $this->tally(['history', 'benchwork']));

		$summary = $this->project->path('summary.md');
		$drift = $this->tally(['history', '--drift'], ['GITHUB_ACTIONS' => 'true', 'GITHUB_STEP_SUMMARY' => $summary]);
		self::assertExitCode(1, $drift);
		self::assertMatchesRegularExpression("~^  step \+(49|50)\.\d % at $second Slow \\\\x1B~mi", $drift->stdout);
		self::assertSame(1, preg_match_all('~^::error .*WorkBench::benchWork has drifted~m', $drift->stdout));
		self::assertStringContainsString('Drift in 1 of 2 cases', $this->project->read('summary.md'));
		self::assertExitCode(0, $this->tally(['history', '--drift', 'Still']));
		self::assertRefused('Nothing to check', $this->tally(['history', '--drift', '--since=HEAD']));

		$report = $this->tally(['report', '--format=json']);
		self::assertExitCode(0, $report);
		self::assertMatchesRegularExpression("~^Run 3, of [-\d :]+, at $second on main$~", $report->stderr);
		self::assertFalse($report->json()['passed']);
		self::assertSame($run->json()['cases'], $report->json()['cases']);
		self::assertMatchesRegularExpression('~instructions .* \+(49|50)\.\d % +±[1-9]~u', $this->tally(['report'])->stdout);
		$older = $this->tally(['report', 'benchmarks', '--run=1', '--filter=Still', '--format=json']);
		self::assertSame(['Still'], array_keys(self::cases($older)));
		self::assertRefused('has no run 9', $this->tally(['report', '--run=9']));
		self::assertRefused('has no case in lib.php', $this->tally(['report', 'lib.php']));

		$this->shell('git checkout -q --orphan unborn');
		self::assertRefused('This branch has no commit yet', $this->tally(['history']));
		self::assertRefused('This branch has no commit yet', $this->tally(['history', '--drift', '--since=main']));
		self::assertStringContainsString('History of main', $this->tally(['history', '--branch=main'])->stdout);
	}

	#[Group('slow')]
	public function testFindsTenSmallChangesByTheCasesOwnTolerance(): void
	{
		$commits = [];
		for ($i = 0; $i <= 10; $i++) {
			$commits[] = $this->measure((int) (20000 * 1.015 ** $i), "Change $i", '--metrics=instructions');
		}
		$this->write(['lib.php' => self::looping('function work() { %s }', 10)]);
		$this->tally(['run', '--metrics=instructions']);

		$result = $this->tally(['history', '--drift', '--format=json']);

		self::assertExitCode(1, $result);
		self::assertSame(['WorkBench::benchWork'], array_column($result->json()['drifts'], 'id'));
		$drift = $result->json()['drifts'][0];
		self::assertSame([], $drift['steps']);
		$changes = $drift['creep']['changes'];
		$named = array_map(static fn (array $change): string => substr($change['to']['commit'], 0, 7), $changes);
		self::assertSame(array_slice($commits, 1), $named);
		self::assertExitCode(0, $this->tally(['history', '--drift', '--since=HEAD~1']));

		$clone = $this->newProject();
		$this->shell("git remote add origin 'file://{$this->project->path()}'");
		$this->shell("git clone -q --depth=2 'file://{$this->project->path()}' .", $clone);
		$store = ['XDG_DATA_HOME' => $this->project->dataHome()];
		self::assertRefused('shallow', $clone->tally(['history', '--drift'], $store + $this->environment()));

		$tolerant = str_replace('class ', "#[Tally\\Attribute\\RelativeTolerance(0.2)]\nclass ", self::SUITE);
		$this->write(['benchmarks/WorkBench.php' => $tolerant]);
		self::assertExitCode(0, $this->tally(['history', '--drift']));
	}

	#[Group('slow')]
	public function testShowsTimesWithoutGit(): void
	{
		$this->write(['benchmarks/WorkBench.php' => self::SUITE, 'lib.php' => self::looping('function work() { %s }', 100)]);
		$time = ['time', '--samples=3', '--calls=2', '--warmup=0'];
		$first = $this->tally([...$time, '--format=csv', '--tag=first']);
		$last = $this->tally([...$time, '--filter=Still']);

		self::assertStringEndsWith("\n\n$last->stdout", $this->tally(['report'])->stdout);
		self::assertSame($first->stdout, $this->tally(['report', '--tag=first', '--format=csv'])->stdout);
		self::assertStringStartsWith('Run 1,', $this->tally(['report', '--filter=benchWork'])->stdout);
		self::assertRefused('No run has', $this->tally(['report', '--instrument=count']));
		$history = $this->tally(['history'])->stdout;
		self::assertMatchesRegularExpression('~^  benchWork +▁ +\*[\d.]+ \S+ +0\.0 % .* #1$~m', $history);
		self::assertRefused('Times need 10 commits', $this->tally(['history', '--drift']));

		foreach ([100, 100, 100, 100, 300000, 300000, 300000, 300000, 300000] as $rounds) {
			$this->write(['lib.php' => self::looping('function work() { %s }', $rounds)]);
			$this->tally([...$time, '--filter=benchWork']);
		}
		$drift = $this->tally(['history', '--drift', '--format=json']);
		self::assertExitCode(1, $drift);
		self::assertSame(['WorkBench::benchStill'], $drift->json()['unchecked']);
		self::assertSame(['time'], array_column($drift->json()['drifts'], 'metric'));
	}

	#[Group('slow')]
	public function testDriftDoesNotPassForWhatItHasNotChecked(): void
	{
		$this->measure(10000, 'Start');
		$this->measure(15000, 'Slow down');
		$this->write(['benchmarks/WorkBench.php' => str_replace('{ work', '{ $a = 1; work', self::SUITE)]);
		$edited = $this->commitWork(15000, 'Edit the benchmark');
		$this->tally(['run']);
		$this->commitWork(15001, 'Go on');
		$this->tally(['run']);

		$drift = $this->tally(['history', '--drift', 'benchWork']);
		self::assertExitCode(0, $drift);
		self::assertStringStartsWith('Checked in part: no drift in 1 case, over 2 measured commits', $drift->stdout);
		self::assertStringContainsString("benchWork: counts before $edited need --mix=benchmark\n", $drift->stdout);
		$restarted = $this->tally(['history', '--drift', '--format=json'])->json()['restarted'];
		self::assertSame(['WorkBench::benchWork'], array_column($restarted, 'id'));
		self::assertExitCode(1, $this->tally(['history', '--drift', '--mix=benchmark']));
		self::assertStringStartsWith('No drift in 2', $this->tally(['history', '--drift', "--since=$edited"])->stdout);

		$this->commitWork(30000, 'Slow down again');
		$sinceEdit = ['history', '--drift', "--since=$edited"];
		self::assertStringStartsWith('Checked in part', $this->tally($sinceEdit)->stdout);
		$this->write(['lib.php' => self::looping('function work() { %s }', 30001)]);
		$this->tally(['run']);
		self::assertRefused('only with uncommitted changes', $this->tally(['history', '--drift']));
		self::assertExitCode(0, $this->tally(['history', '--drift', '--branch=HEAD~1']));

		$this->shell('git checkout lib.php');
		$this->tally(['time', '--samples=3', '--calls=2', '--warmup=0']);
		self::assertMatchesRegularExpression('~^Checked in part.* lacks results of 2 of~s', $this->tally($sinceEdit)->stdout);
	}

	#[Group('slow')]
	public function testReportFindsAnInheritedBenchmarkAndOwnsUpToAComparison(): void
	{
		$this->write([
			'Base.php' => '<?php abstract class Base { function benchInherited() { usleep(1); } }',
			'benchmarks/ChildBench.php' => '<?php require_once __DIR__ . "/../Base.php"; class ChildBench extends Base {}',
		]);
		$time = ['time', '--samples=3', '--calls=2', '--warmup=0'];
		$this->tally([...$time, '--save=first.json']);

		$report = $this->tally(['report', 'benchmarks/ChildBench.php'])->stdout;
		self::assertStringContainsString('benchInherited', $report);
		self::assertStringNotContainsString('comparison', $report);
		$this->tally([...$time, '--compare=first.json']);
		self::assertStringContainsString('The run had --compare.', $this->tally(['report'])->stdout);
	}

	private function commitWork(int $rounds, string $subject): string
	{
		$this->commit(['lib.php' => self::looping('function work() { %s }', $rounds)], $subject);

		return substr($this->shell('git rev-parse HEAD'), 0, 7);
	}

	private function measure(int $rounds, string $subject, string ...$options): string
	{
		$this->write(['benchmarks/WorkBench.php' => self::SUITE]);
		$commit = $this->commitWork($rounds, $subject);
		self::assertExitCode(0, $this->tally(['run', ...$options]));

		return $commit;
	}
}
