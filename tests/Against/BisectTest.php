<?php declare(strict_types = 1);

namespace Tally\Tests\Against;

use PHPUnit\Framework\Attributes\Group;
use Tally\Tests\Support\Result;

final class BisectTest extends AgainstTestCase
{
	public function testFindsPlantedCommitAmong64InEightCounts(): void
	{
		$this->plantAmong64(41);
	}

	#[Group('slow')]
	public function testFindsFirstAndLastCommit(): void
	{
		foreach ([1, 64] as $planted) {
			$this->project = $this->newProject();
			$this->plantAmong64($planted);
		}
	}

	public function testSkipsCommitsThatDoNotRun(): void
	{
		$this->begin();
		$this->commit([], 'Harmless');
		$this->commit(['lib.php' => '<?php syntax error'], 'Break');
		$this->commit([], 'Leave broken');
		$this->commit(['lib.php' => self::library(100)], 'Mend');
		$this->commit(['lib.php' => self::library(3000)], 'Plant');
		$this->write(['benchmarks/LateBench.php' => self::benchmark('LateBench', ['Late' => 'unknown();'])]);

		$result = $this->tally(['bisect', 'good..']);

		self::assertFound('Plant', $result);
		self::assertMatchesRegularExpression('~^good +\w+ Start\n +LateBench::benchLate does not run:$~m', $result->stdout);
		self::assertMatchesRegularExpression('~^skipped  \w+ .*\n +Threw ParseError~m', $result->stdout);
	}

	#[Group('slow')]
	public function testNamesAllSuspectsWhenCommitBeforeDoesNotRun(): void
	{
		$this->begin();
		$this->commit(['lib.php' => '<?php'], 'Break');
		$this->commit(['lib.php' => self::library(3000)], 'Mend');

		$result = $this->tally(['bisect', 'good..main']);

		self::assertExitCode(1, $result);
		self::assertMatchesRegularExpression('~that runs is \w+ Mend\n.*may be the cause:\s+\W*\w+ Break~s', $result->stdout);
		self::assertRefused('does not run at the good commit', $this->tally(['bisect', 'main~1..main']));
		self::assertRefused('does not run at the bad commit', $this->tally(['bisect', 'good..main~1']));
	}

	/**
	 * The branch lacks an improvement that the good commit has, so all of it is slower than that.
	 */
	public function testFindsCommitOnBranchThatLeftBeforeTheGoodOne(): void
	{
		$this->begin();
		$this->commit(['other.php' => self::looping('%s', 9000)], 'Slow long ago');
		$this->shell('git branch topic');
		$this->commit(['other.php' => '<?php'], 'Improve');
		$this->shell('git tag -f good; git checkout -q topic');
		$this->commit([], 'Harmless');
		$this->commit(['lib.php' => self::library(3000)], 'Plant');
		$this->commit([], 'Harmless too');
		$this->shell('git checkout -q main; git merge -q --no-ff -m Merge topic');

		self::assertFound('Plant', $this->tally(['bisect', 'good..main']));
		self::assertRefused('They part at', $this->tally(['bisect', 'good..topic']));
	}

	#[Group('slow')]
	public function testBlamesMergeThatIsSlowerThanBothParents(): void
	{
		$this->begin();
		$this->shell('git checkout -qb topic');
		$this->commit(['one' => ''], 'Left');
		$this->shell('git checkout -q main');
		$this->commit(['two' => ''], 'Right');
		$this->shell('git merge -q --no-commit topic');
		$this->commit(['lib.php' => self::library(3000)], 'Merge');

		self::assertFound('Merge', $this->tally(['bisect', 'good..main']));
	}

	#[Group('slow')]
	public function testFindsCommitAmong64OnMergedBranchesWithClassMap(): void
	{
		$this->write([
			'composer.json' => '{"autoload": {"classmap": ["src/"]}}',
			'src/0.php' => self::library(100) . 'class Work {}',
		]);
		$this->shell('composer dump-autoload -q');
		$this->commit(['.gitignore' => "/vendor\n", 'benchmarks/WorkBench.php' => self::benchmark('WorkBench', [
			'Work' => 'new Work(); heavy(); planted();',
		])]);
		$this->shell('git tag good; for branch in $(seq 8); do
			git checkout -qb topic-$branch
			for n in $(seq 7); do
				git mv src/*.php src/$branch-$n.php; test $branch-$n != 3-5 || sed -i "s/< 100;/< 3000;/" src/*
				git commit -qam "Number $branch-$n"
			done
			git checkout -q main; git merge -q --no-ff -m Merge topic-$branch
		done; composer dump-autoload -q');

		$result = $this->tally(['bisect', 'good..main']);

		self::assertExitCode(0, $result);
		self::assertMatchesRegularExpression('~is \w+ Number 3-5\nFound in [1-8] counts.*1\. planted ~s', $result->stdout);
	}

	public function testRangesThatHoldNothing(): void
	{
		$this->begin();
		$this->commit([]);
		foreach ([[], ['good'], ['good...main'], ['..main']] as $range) {
			self::assertRefused('two dots between them', $this->tally(['bisect', ...$range]));
		}
		self::assertRefused('are the same', $this->tally(['bisect', 'main..HEAD']));
		self::assertRefused('Name the older one first', $this->tally(['bisect', 'main..good']));
		$result = $this->tally(['bisect', 'good..main']);
		self::assertExitCode(1, $result);
		self::assertStringContainsString('No case is slower', $result->stderr);
	}

	private static function library(int $rounds): string
	{
		return self::looping("function heavy() { for (\$i = 0; \$i < 20000; \$i++); }\nfunction planted() { %s }", $rounds);
	}

	private static function assertFound(string $subject, Result $result): void
	{
		self::assertExitCode(0, $result);
		self::assertMatchesRegularExpression("~^The first slower commit is \\w+ $subject$~m", $result->stdout);
		self::assertMatchesRegularExpression('~grew most, in instructions:\n +1\. planted  lib.php:3$~m', $result->stdout);
	}

	/**
	 * No commit has the benchmark. It notes each of its processes outside the project.
	 */
	private function begin(string $log = '/dev/null'): void
	{
		$this->commit(['lib.php' => self::library(100), 'other.php' => '<?php', '.gitignore' => "/benchmarks\n"], 'Start');
		$this->shell('git tag good');
		$this->write(['benchmarks/WorkBench.php' => self::benchmark('WorkBench', [
			'Work' => "file_put_contents('$log', 'x', FILE_APPEND);"
				. ' require "./lib.php"; require "./other.php"; heavy(); planted();',
		])]);
	}

	private function plantAmong64(int $planted): void
	{
		$notes = $this->newProject();
		$this->begin($notes->path('log'));
		$this->shell("for n in $(seq 64); do
			echo \$n >notes; test \$n != $planted || sed -i 's/< 100;/< 3000;/' lib.php
			git add -A; git commit -qm \"Number \$n\"
		done");
		$before = $this->shell('find .git -printf "%p %C@\n"');

		$result = $this->tally(['bisect', 'good..main', '--filter=benchWork']);

		self::assertFound("Number $planted", $result);
		$counts = strlen($notes->read('log')) / 2;
		self::assertLessThanOrEqual(8, $counts, 'A count runs the case natively, and then under the engine.');
		self::assertStringContainsString("Found in $counts counts", $result->stdout);
		self::assertSame($before, $this->shell('find .git -printf "%p %C@\n"'));
	}
}
