<?php declare(strict_types = 1);

namespace Tally\Tests\Gate;

use PHPUnit\Framework\Attributes\TestWith;
use Tally\Tests\Support\Result;

/**
 * The accept commands of a report work when they are pasted into a shell.
 */
final class AdviceTest extends GateTestCase
{
	private const GITHUB = ['GITHUB_ACTIONS' => 'true', 'GITHUB_REPOSITORY' => 'owner/repo', 'GITHUB_RUN_ID' => '42'];

	/**
	 * @param array<string, string> $env
	 */
	#[TestWith(['--metrics=memory', []])]
	#[TestWith(['benchmarks/SumBench.php', []])]
	#[TestWith(['other', []])]
	#[TestWith(['--filter=size-1', self::GITHUB])]
	public function testARebaselineAfterAPartOfTheSuite(string $part, array $env): void
	{
		$idle = "<?php class IdleBench { #[Tally\Attribute\Expected(cycles: '1B')] function benchIt() {} }";
		$this->project->write('benchmarks/IdleBench.php', $idle);
		$this->project->write('other/OtherBench.php', '<?php class OtherBench { function benchIt() {} }');
		$this->project->write('tally.lock', '{"version": 1, "environments": {"default": {"php": "8.2.0 NTS"}}}');

		$this->paste($this->tally(0, "run $part --output=out --format=json", $env));

		self::assertStringNotContainsString('8.2.0 NTS', $this->project->read('tally.lock'));
	}

	public function testAPresetAfterAPartOfItsDataSets(): void
	{
		$this->addQuadratic("Linear('size')");

		$this->paste($this->tally(1, 'run --filter=large --output=out --format=json'));

		self::assertStringContainsString("Quadratic('size')", $this->project->read('benchmarks/PairsBench.php'));
	}

	public function testADirectoryThatHoldsOtherResultsOrTheBenchmarks(): void
	{
		$this->tally(0, 'run --shard=1/2 --output=tmp/tally/downloaded');
		self::assertStringContainsString('of 6 cases', $this->paste($this->tally(0, 'run --format=json')));

		$this->setWork(2);
		self::assertStringContainsString('of 5 cases', $this->paste($this->tally(1, 'run --output=benchmarks --format=json')));
	}

	public function testOnlyWhatCompareShowedIsAccepted(): void
	{
		$this->tally(0, 'run --output=out');

		$said = $this->paste($this->tally(0, 'compare out --filter=size-1 --metrics=memory --format=json'));

		self::assertStringContainsString('of 1 case.', $said);
		self::assertStringContainsString("('size-1', memory: '0B')]", $this->project->read('benchmarks/SumBench.php'));
	}

	public function testTheDownloadOfAMatrixNeedsTheDefaultName(): void
	{
		$this->tally(0, 'run --accept --filter=Other');
		$this->tally(0, 'run --accept --filter=Other --on=next');

		$advice = $this->tally(0, 'run --output=out --format=json', self::GITHUB)->json()['accept'];

		self::assertStringEndsWith(' accept --on=default tmp/tally', $advice);
	}

	private function paste(Result $report): string
	{
		$result = $this->project->run(['sh', '-c', $report->json()['accept']]);
		self::assertExitCode(0, $result);

		return $result->stdout;
	}
}
