<?php declare(strict_types = 1);

namespace Tally\Tests\Running;

use PHPUnit\Framework\Attributes\TestWith;
use Tally\Tests\Support\Project;

final class ReportTest extends RunningTestCase
{
	public function testAPlantedSlowdownFails(): void
	{
		self::configure(self::fill($this->project, 'report'), '');
		$this->expectNumbers(self::cases($this->project->tally(['run', '--format=json'])));
		$this->edit('=== 999', '=== 200');

		$result = $this->project->tally(['run', '--jobs=2']);

		self::assertExitCode(1, $result);
		self::assertSame('', $result->stderr);
		[$verdict, $patch] = explode("\nPatch that accepts them\n", $result->stdout);
		self::assertStringContainsString('+++ b/SortBench.php', $patch);
		// The digits depend on the PHP build. Their places do not.
		$report = preg_replace_callback('~[\d.]+(?=K)|(?<=\+)[\d.]+~', self::mask(...), $verdict);
		// So does the order of the functions.
		$report = preg_replace('~^(    \d\.) .+\n.+ self, .+~m', '$1 #', $report);
		self::assertSame($this->project->read('slower.txt'), str_replace(Project::checkout() . '/', '', $report));
	}

	public function testFasterAndNewCasesPassAndTheResultsAreKept(): void
	{
		self::fill($this->project, 'report');
		$this->edit('// The numbers go here.', "#[ExpectedFor('size-100', instructions: '1M', cycles: '2M', memory: '1MiB')]");

		$result = $this->project->tally(['run', '--format=json', '--output=kept/results', '.']);

		$cases = array_values(self::cases($result));
		self::assertSame(['faster', 'new', 'new'], array_column($cases, 'status'));
		self::assertSame(
			[['instructions' => 1_000_000, 'cycles' => 2_000_000, 'memory' => 1 << 20], null, null],
			array_column($cases, 'expected'),
		);
		self::assertSame(['instructions', 'cycles', 'memory'], array_keys($cases[0]['measured']));
		self::assertSame([1, true], [$result->json()['version'], $result->json()['passed']]);
		self::assertStringStartsWith(PHP_VERSION, $result->json()['environment']['php']);
		self::assertSame($result->stdout, $this->project->tally(['compare', '--format=json', 'kept/results', '.'])->stdout);
	}

	public function testAnUnusableOutputDirectoryIsRefusedBeforeCounting(): void
	{
		$result = self::fill($this->project, 'report')->tally(['run', '--output=SortBench.php/results', '.']);

		self::assertExitCode(2, $result);
		self::assertSame(['', "Cannot create the directory SortBench.php: File exists.\n"], [$result->stdout, $result->stderr]);
	}

	#[TestWith([null, "\e[33mN\e[0m"])]
	#[TestWith(['1', 'N'])]
	public function testATerminalGetsALiveBarThatFitsIt(?string $noColor, string $mark): void
	{
		self::fill($this->project, 'report');
		$tally = implode(' ', array_map(escapeshellarg(...), [PHP_BINARY, Project::checkout('bin/tally')]));

		$result = $this->project->run(
			['script', '--quiet', '--return', '--command', "stty cols 30 && $tally run .", '/dev/null'],
			['TERM' => 'xterm', 'NO_COLOR' => $noColor, 'SHELL' => '/bin/sh'],
		);

		self::assertExitCode(0, $result);
		$withoutStatus = preg_replace('~\r\n\e\[K.*?\e\[\d+G|\e\[J~', '', $result->stdout, count: $redraws);
		self::assertGreaterThan(0, $redraws);
		self::assertStringContainsString("\n" . str_repeat($mark, 3) . "               3 / 3 (100%)\r\n", $withoutStatus);
		self::assertSame($noColor === null, str_contains($withoutStatus, "\e"));
	}

	/**
	 * @param array{string} $match
	 */
	private static function mask(array $match): string
	{
		return str_repeat('#', strlen($match[0]));
	}

	/**
	 * @param array<string, array<string, mixed>> $cases
	 */
	private function expectNumbers(array $cases): void
	{
		$attributes = '';
		foreach ($cases as $id => $case) {
			$values = [explode('@', $id)[1], ...array_values($case['measured'])];
			$attributes .= vsprintf("#[ExpectedFor('%s', instructions: '%d', cycles: '%d', memory: '%dB')]", $values);
		}
		$this->edit('// The numbers go here.', $attributes);
	}

	private function edit(string $old, string $new): void
	{
		$this->project->write('SortBench.php', str_replace($old, $new, $this->project->read('SortBench.php')));
	}
}
