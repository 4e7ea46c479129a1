<?php declare(strict_types = 1);

namespace Tally\Tests\Attributes;

use PHPUnit\Framework\Attributes\Group;

final class SkipTest extends AttributesTestCase
{
	private const SUITE = <<<'PHP'
		class ABench {
			static function sets() { note('provider'); return ['one' => []]; }

			#[Skip('Needs <Redis>')]
			#[DataProvider('sets')]
			#[ExpectedFor('one', instructions: '123.0K')]
			function benchSkipped() { note('benchmark'); }

			function benchOther() {}
		}
		PHP;

	protected function setUp(): void
	{
		$this->writeSuite(self::SUITE);
	}

	public function testItNeverRunsAndKeepsItsNumbers(): void
	{
		self::assertSame([], $this->logOf('time', '--verify'));
		self::assertSame([], $this->logOf('run', '--accept', '--output=kept'));
		self::assertStringContainsString("#[ExpectedFor('one', instructions: '123.0K')]", $this->project->read('ABench.php'));

		$reports = ['--report=json:json', '--report=csv:csv', '--report=junit:junit', '--report=markdown:markdown'];
		$result = $this->project->tally(['compare', 'kept', '--strict', ...$reports]);
		self::assertExitCode(0, $result);
		self::assertStringContainsString("App\\ABench::benchSkipped   Needs <Redis>\n", $result->stdout);
		self::assertStringNotContainsString('complexity', $result->stdout);
		$report = json_decode($this->project->read('json'), true);
		self::assertSame(['skipped', 'Needs <Redis>'], [$report['cases'][0]['status'], $report['cases'][0]['skipReason']]);
		self::assertSame([], $report['stale']);
		self::assertStringContainsString('benchSkipped",skipped,,,,,,,"Needs <Redis>"', $this->project->read('csv'));
		self::assertStringContainsString('<skipped>Needs &lt;Redis&gt;</skipped>', $this->project->read('junit'));
		self::assertStringContainsString('Redis', $this->project->read('markdown'));

		$this->writeSuite('class ABench { function benchSkipped() {} }');
		$unskipped = $this->project->tally(['compare', 'kept']);
		self::assertExitCode(1, $unskipped);
		self::assertStringContainsString('It was skipped in the run that these results are of.', $unskipped->stdout);
	}

	#[Group('slow')]
	public function testOtherCommandsPassOverIt(): void
	{
		$git = ['git', '-c', 'user.name=Test', '-c', 'user.email=test@example.com', '-c', 'commit.gpgSign=false'];
		foreach ([['init', '-q'], ['add', '.'], ['commit', '-qm', 'One'], ['commit', '-qm', 'Two', '--allow-empty']] as $words) {
			self::assertExitCode(0, $this->project->run([...$git, ...$words]));
		}
		self::assertSame(['skipped', 'unchanged'], array_column($this->runCases(0, '--against=HEAD', '--strict'), 'status'));
		$refusal = "App\\ABench::benchSkipped is skipped: Needs <Redis>\nEvery selected case is skipped.";
		$this->assertRefused($refusal, 'profile', 'Skipped');
		$this->assertRefused($refusal, 'bisect', 'HEAD~..HEAD', '--filter=Skipped');

		$watch = $this->project->start(['watch', '--format=json']);
		$watch->waitUntil(static fn (): bool => str_contains($watch->stdout(), '"skipReason":"Needs <Redis>"'));
		self::assertFileDoesNotExist($this->project->path('log'));
		$this->writeSuite(str_replace("#[Skip('Needs <Redis>')]", '', self::SUITE));
		$watch->waitUntil(static fn (): bool => str_contains($watch->stdout(), 'benchSkipped@one","status":"faster"'));
	}
}
