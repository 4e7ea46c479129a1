<?php declare(strict_types = 1);

namespace Tally\Tests\Complexity;

/**
 * Which preset accept chooses.
 */
final class PresetsTest extends ComplexityTestCase
{
	public function testItIsTheLowestThatPasses(): void
	{
		$this->writeClass(
			self::looping('Loosened', 'Linear("n")', [10 => 100, 40 => 1700]),
			self::looping('Cubic', 'Quadratic("n")', [10 => 100, 40 => 6000]),
			self::looping('Tightened', 'Linear("n")', [10 => 100, 100 => 190]),
			self::looping('FromOne', 'Constant("n")', [1 => 100, 100 => 190]),
			self::looping('Doubling', 'Linear("n")', [10 => 200, 19 => 102_400]),
			self::looping('CloseSizes', 'Quadratic("n")', [1 => 100, 3 => 390]),
			self::looping('Kept', 'Linear("n")', [10 => 100, 100 => 1000]),
			self::looping('SameClass', 'Polynomial("n", 1)', [10 => 100, 100 => 1000]),
			self::looping('Own', 'Complexity("n", "n^2")', [10 => 100, 100 => 100]),
		);
		$this->runClass(1, '--output=results');

		$accepted = $this->project->tally(['accept', 'results']);

		self::assertExitCode(0, $accepted);
		preg_match_all('~^(\w+) +App.ABench::bench(.*)~m', $accepted->stdout, $found);
		self::assertSame([
			'Loosened: O(n) to O(n^2)' => 'slower',
			'Cubic: O(n^2) to O(n^3)' => 'slower',
			'Tightened: O(n) to O(log(n))' => 'faster',
			'FromOne: O(1) to O(n)' => 'slower',
			'Doubling: O(n) to O(2^n)' => 'slower',
			'CloseSizes: O(n^2) to O(2^n)' => 'faster',
		], array_combine($found[2], $found[1]));
		self::assertExitCode(0, $this->project->tally(['compare', 'results']));
		$code = $this->project->read('ABench.php');
		self::assertExitCode(0, $this->project->tally(['accept', 'results']));
		self::assertSame($code, $this->project->read('ABench.php'));
	}

	public function testGrowthBeyondEveryPresetIsRefused(): void
	{
		$this->writeClass(self::looping('It', 'Linear("n")', [4 => 24, 7 => 5040]));

		$this->assertNotAccepted('App\ABench::benchIt: No preset bounds the growth of its instructions.');
	}

	public function testEveryDataSetIsNeeded(): void
	{
		$this->writeClass(self::looping('It', 'Constant("n")', [2 => 100, 4 => 200, 8 => 9000]));

		$this->assertNotAccepted('the selected results have none for App\ABench::benchIt@8.', '--filter=@4');
	}

	private function assertNotAccepted(string $message, string ...$args): void
	{
		$code = $this->project->read('ABench.php');
		$this->runClass(1, '--output=results', ...$args);

		$result = $this->project->tally(['accept', 'results', ...$args]);

		self::assertNotSame(0, $result->exitCode);
		self::assertStringContainsString($message, $result->stderr);
		self::assertSame($code, $this->project->read('ABench.php'));
	}
}
