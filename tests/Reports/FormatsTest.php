<?php declare(strict_types = 1);

namespace Tally\Tests\Reports;

use PHPUnit\Framework\Attributes\TestWith;

final class FormatsTest extends ReportsTestCase
{
	public function testMarkdownHasTheSectionsAndTables(): void
	{
		$this->keepMixed();

		$page = self::rendered($this->compare(1, ['--format=markdown'])->stdout);

		self::assertSame(
			[
				'Benchmarks failed: 1 slower, 1 not measured, 1 faster, 1 new, 1 unchanged',
				'Slower than expected',
				'Not measured',
				'Faster than expected',
				'New',
				'Reproduce locally',
				'Accept the new numbers',
				'Patch that accepts them',
			],
			self::texts($page, '//h3'),
		);
		self::assertSame(
			['App\MixedBench::benchSlower', 'instructions', '1.000K', '1.500K', '+50.0 %', '±2 %'],
			self::texts($page, '//table[1]/tbody/tr[1]/td'),
		);
		self::assertSame(['+50.0 %'], self::texts($page, '//strong'));
	}

	public function testJunitHasATestForEachCase(): void
	{
		$this->keepMixed();

		$xml = self::xml($this->compare(1, ['--format=junit'])->stdout);

		self::assertSame(['Tally', '5', '1', '1', '0'], self::texts($xml, '//testsuite/@*'));
		self::assertSame(
			['App\MixedBench', 'benchSlower', 'benchmarks/MixedBench.php', '15'],
			self::texts($xml, '//testcase[failure]/@*'),
		);
		self::assertSame(
			['slower: instructions 1.500K, expected 1.000K (+50.0 %, allowed ±2 %); cycles 100.0K; memory 1.000KiB'],
			self::texts($xml, '//failure/@message'),
		);
		self::assertSame(['not measured: It threw.', 'Oops'], self::texts($xml, '//error/@message | //system-err'));
	}

	public function testGitlabPointsAtTheNumbersFromTheRootOfTheCheckout(): void
	{
		$this->keepMixed();
		$env = ['CI_PROJECT_DIR' => dirname($this->project->path())];

		$findings = $this->compare(1, ['--format=gitlab'], $env)->json();

		self::assertSame(
			['tally/slower' => 'major', 'tally/not-measured' => 'major', 'tally/faster' => 'minor', 'tally/new' => 'info'],
			array_column($findings, 'severity', 'check_name'),
		);
		self::assertSame(
			['path' => basename($this->project->path()) . '/benchmarks/MixedBench.php', 'lines' => ['begin' => 15]],
			$findings[0]['location'],
		);
		$this->keepMixed(['benchSlower' => self::numbers(9000)]);
		self::assertSame(
			array_unique(array_column($findings, 'fingerprint')),
			array_column($this->compare(1, ['--format=gitlab'])->json(), 'fingerprint'),
		);
	}

	public function testOneCommandWritesSeveralReports(): void
	{
		$this->keepMixed();

		$result = $this->compare(
			1,
			['--report=bencher:new/folder/b.json', '--report=github-benchmark:g.json', '--report=csv:a:b', '--report=text:t'],
		);

		$bencher = json_decode($this->project->read('new/folder/b.json'), true);
		$github = json_decode($this->project->read('g.json'), true);
		$rows = self::rows($this->project->read('a:b'));
		self::assertSame($result->stdout, $this->project->read('t'));
		self::assertSame([4, 12, 6], [count($bencher), count($github), count($rows)]);
		self::assertSame(
			['instructions' => ['value' => 1500], 'cycles' => ['value' => 100_000], 'memory' => ['value' => 1024]],
			$bencher['App\MixedBench::benchSlower'],
		);
		self::assertContains(['name' => 'App\MixedBench::benchNew (memory)', 'unit' => 'bytes', 'value' => 1024], $github);
		self::assertContains(
			['App\MixedBench::benchSlower', 'slower', '1500', '100000', '1024', '1000', '100000', '1024', ''],
			$rows,
		);
	}

	#[TestWith([['junti:out.xml'], 'Unknown report format "junti". Did you mean "junit"? The formats are text, json,'])]
	#[TestWith([['out.xml'], '--report takes a format and a file, like junit:out.xml, not "out.xml".'])]
	#[TestWith([['junit:'], '--report takes a format and a file, like junit:out.xml, not "junit:".'])]
	#[TestWith([['junit:benchmarks'], '--report needs a file, but benchmarks is a directory.'])]
	#[TestWith([['csv:benchmarks/MixedBench.php/x'], 'Cannot create the directory benchmarks/MixedBench.php: File exists.'])]
	#[TestWith([['junit:out', 'csv:benchmarks/../out'], '--report names benchmarks/../out twice.'])]
	public function testABadRequestIsRefusedBeforeCounting(array $requests, string $message): void
	{
		$this->copy('MixedBench.php');

		$result = $this->project->tally(['run', ...preg_filter('~^~', '--report=', $requests)]);

		self::assertExitCode(2, $result);
		self::assertSame('', $result->stdout);
		self::assertStringStartsWith($message, $result->stderr);
	}

	#[TestWith(['run --jobs=none'])]
	#[TestWith(['run missing'])]
	#[TestWith(['compare'])]
	#[TestWith(['compare missing'])]
	public function testACommandThatEndsEarlyLeavesNoEarlierReport(string $line): void
	{
		$this->project->write('junit.xml', 'passed')->write('notes', 'mine');

		$result = $this->project->tally([...explode(' ', $line), '--report=junti:notes', '--report=junit:junit.xml']);

		self::assertExitCode(2, $result);
		self::assertSame(['', 'mine'], array_map($this->project->read(...), ['junit.xml', 'notes']));
	}

	public function testAFailedWriteDoesNotStopTheOthers(): void
	{
		$this->keepPassing();

		$result = $this->compare(2, ['--report=junit:/dev/full', '--report=csv:out.csv']);

		self::assertSame("Cannot write /dev/full: No space left on device.\n", $result->stderr);
		self::assertStringStartsWith('Benchmarks passed', $result->stdout);
		self::assertCount(6, self::rows($this->project->read('out.csv')));
	}
}
