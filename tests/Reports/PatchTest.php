<?php declare(strict_types = 1);

namespace Tally\Tests\Reports;

use PHPUnit\Framework\Attributes\TestWith;

final class PatchTest extends ReportsTestCase
{
	#[TestWith(['text'])]
	#[TestWith(['markdown'])]
	#[TestWith(['json'])]
	public function testThePatchAppliesAsItIsCopied(string $format): void
	{
		$this->keepPassing();
		$this->edit("\tpublic function benchNew", "\t/* <b>ž</b> &amp; \\x41\n```\n*/\n\tpublic function benchNew");

		$result = $this->compare(0, ["--format=$format"], $this->github());

		$this->assertApplies(match ($format) {
			'text' => strstr($result->stdout, "\n--- "),
			'markdown' => self::texts(self::rendered($this->project->read('summary.md')), '/body/*[last()]/code')[0],
			'json' => $result->json()['patch'],
		});
	}

	#[TestWith([1500, 1000, 1])]
	#[TestWith([1000, 500, 0])]
	#[TestWith([1500, 500, 1])]
	public function testThePatchWritesWhatAcceptWouldForSlowerAndFasterCases(int $slower, int $faster, int $exitCode): void
	{
		$results = ['benchSlower' => self::numbers($slower), 'benchFaster' => self::numbers($faster)];
		$this->keepMixed($results + ['benchBroken' => self::numbers(1000)]);
		$this->project->tally(['accept', 'kept', '--filter=benchNew']);
		$files = fn (): array => array_map($this->project->read(...), ['benchmarks/MixedBench.php', 'tally.lock']);
		[$source] = $files();
		unlink($this->project->path('tally.lock'));

		$log = $this->compare($exitCode)->stdout;

		self::assertSame($exitCode === 1, str_contains($log, 'write the numbers, those of the slower cases too.'));
		$this->assertApplies($log);
		$patched = $files();
		$this->project->write('benchmarks/MixedBench.php', $source);
		unlink($this->project->path('tally.lock'));
		self::assertExitCode(0, $this->project->tally(['accept', 'kept']));
		self::assertSame($files(), $patched);
		self::assertNull($this->compare(0, ['--format=json'])->json()['patch']);
	}

	public function testCrlfIsKeptInTheLogButNotPromisedInMarkdown(): void
	{
		$this->keepPassing();
		$this->edit("\n", "\r\n");

		$log = $this->compare(0, [], $this->github())->stdout;

		self::assertStringContainsString('holds bytes that cannot be shown', $this->project->read('summary.md'));
		self::assertStringContainsString('If copying loses its CRLF line ends, add --dry-run', $log);
		$this->assertApplies($log);
	}

	#[TestWith(["\e[2J"])]
	#[TestWith(["Latin-1 \xE9"])]
	#[TestWith(["over\rwritten"])]
	#[TestWith(["\n::error::forged"])]
	#[TestWith(['##[error]'])]
	public function testAPatchThatWouldActIsLeftOut(string $comment): void
	{
		$this->keepPassing();
		$this->edit("\tpublic function benchNew", "\t/* $comment */\n\tpublic function benchNew");

		self::assertStringEndsWith(
			"The patch holds bytes that cannot be shown here. To get it, add --dry-run to the accept command above.\n",
			$this->compare(0, ['--report=json:json'])->stdout,
		);
		self::assertNull(json_decode($this->project->read('json'))->patch);
	}

	public function testALongPatchIsLeftOut(): void
	{
		$this->keepPassing();
		$this->edit("\tpublic function benchNew", "\t// " . str_repeat('x', 300_000) . "\n\tpublic function benchNew");

		self::assertStringContainsString('The patch is too long to show here.', $this->compare(0)->stdout);
	}

	private function edit(string $old, string $new): void
	{
		$file = 'benchmarks/MixedBench.php';
		$this->project->write($file, str_replace($old, $new, $this->project->read($file)));
	}

	private function assertApplies(string $patch): void
	{
		$this->project->write('new.patch', $patch);
		self::assertExitCode(0, $this->project->run(['git', 'apply', 'new.patch']));
		self::assertStringStartsWith("Benchmarks passed: 5 unchanged\n", $this->compare(0)->stdout);
	}
}
