<?php declare(strict_types = 1);

namespace Tally\Tests\History;

final class PruneTest extends TransferTestCase
{
	public function testByAgeAndNumberItSparesTagsReleasesAndOtherProjects(): void
	{
		$git = self::GIT;
		$release = $this->shell("git init -q; $git commit -qm One --allow-empty; $git tag -am One v1; git rev-parse HEAD");
		$now = time();
		$this->import([
			Exports::run(1, ['commit' => $release]), Exports::run(2, ['tags' => ['paper']]), Exports::run(3, ['branch' => "a\e"]),
			Exports::run(4, ['instrument' => 'time'], ['A::a' => null]), Exports::run(5),
			Exports::run($now - 86400), Exports::run($now),
		]);
		$other = $this->newProject()->write('runs.jsonl', Exports::write([Exports::run(1)]));
		$shared = ['XDG_DATA_HOME' => $this->project->dataHome()];
		self::assertExitCode(0, $other->tally(['history', 'import', 'runs.jsonl'], $shared));

		$this->assertRefused('Nothing was removed. Choose the runs with --older-than', 'history', 'prune');
		$this->assertRefused('like 90d, 12w or 1y, and not "3m"', 'history', 'prune', '--older-than=3m');
		$this->assertRefused('and not "0"', 'history', 'prune', '--keep-last=0');
		self::assertSame(
			"  1970-01-01T00:00:03Z  count  a\\x1B  (old)\n  1970-01-01T00:00:04Z  time   (old)\n"
				. "  1970-01-01T00:00:05Z  count  (old)\nWould remove 3 of 7 runs.\n"
				. "Kept 2 that are tagged or of a release. --include-tagged removes those too.\n",
			$this->tally('history', 'prune', '--older-than=2d', '--dry-run'),
		);
		self::assertSame([1, 2, 4, 5, $now - 86400, $now], $this->startsAfter('--older-than=1w', '--keep-last=3'));
		self::assertSame([1, 2, 4, $now], $this->startsAfter('--keep-last=1'));
		self::assertSame([1, 4, $now], $this->startsAfter('--older-than=1y', '--tag=paper'));
		self::assertSame([$now], $this->startsAfter('--older-than=1y', '--include-tagged'));
		self::assertCount(1, Exports::read($other->tally(['history', 'export'], $shared)->stdout));
	}

	public function testSupersededRunsAndBranchesThatAreGone(): void
	{
		$commit = self::GIT . ' commit -q --allow-empty -m';
		[$main, $lost] = explode("\n", $this->shell(
			"git init -qb main; $commit One; git rev-parse HEAD; git checkout -qb lost; $commit Two; git rev-parse HEAD;"
				. 'git checkout -q main; git branch -qD lost; git update-ref refs/remotes/origin/a/b HEAD',
		));
		$dirty = ['commit' => $main, 'branch' => 'main', 'changes' => 'ab'];
		$this->import([
			Exports::run(1, ['commit' => $main, 'branch' => 'merged']),
			Exports::run(2, ['commit' => $lost, 'branch' => 'lost']),
			Exports::run(3, ['commit' => $lost, 'branch' => 'a/b']),
			Exports::run(4, ['environment' => ['php' => '8.5']] + $dirty),
			Exports::run(5, $dirty, ['A::a' => 1, 'A::b' => 1]),
			Exports::run(6, $dirty, ['A::a' => 2, 'A::b' => 2]),
			Exports::run(7, $dirty, ['A::a' => 3, 'A::b' => null]),
		]);

		self::assertSame([1, 2, 3, 4, 6, 7], $this->startsAfter('--superseded'));
		$this->project->write('.git/shallow', "$main\n");
		$this->assertRefused('This clone is shallow', 'history', 'prune', '--gone-branches');
		unlink($this->project->path('.git/shallow'));
		self::assertSame([1, 3, 4, 6, 7], $this->startsAfter('--gone-branches'));
	}

	/**
	 * @return list<int>
	 */
	private function startsAfter(string ...$options): array
	{
		self::assertStringContainsString('Removed ', $this->tally('history', 'prune', ...$options));

		return array_map(static fn (array $run): int => $run['run']['startedAt'] / 1_000_000, $this->exported());
	}
}
