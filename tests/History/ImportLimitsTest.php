<?php declare(strict_types = 1);

namespace Tally\Tests\History;

use PHPUnit\Framework\Attributes\Group;

#[Group('slow')]
final class ImportLimitsTest extends TransferTestCase
{
	private const LONGEST_LINE = 256 << 20;

	public function testTheLongestLineOfAnExport(): void
	{
		$this->project->write('runs.jsonl', Exports::write([Exports::run(1)]));
		$append = fn (int $bytes): string => $this->shell("head -c $bytes /dev/zero | tr '\\0' ' ' >>runs.jsonl");
		$append(self::LONGEST_LINE);
		self::assertSame("Imported 1 result of 1 run.\n", $this->tally('history', 'import', 'runs.jsonl'));

		$append(1);
		$this->assertRefused('longer than the limit of 256 MiB', 'history', 'import', 'runs.jsonl', '--history=other');
		self::assertSame([], $this->exported('--history=other'));
	}

	/**
	 * Values are counted before they are parsed, so a file that is within the limit is refused for its syntax.
	 */
	public function testTheMostJsonValues(): void
	{
		$limits = [
			'runs.jsonl' => [24_000_000, 'not one line of JSON'],
			'tally-results.json' => [16_000_000, 'tally-results.json '],
		];
		foreach ($limits as $file => [$limit, $otherRefusal]) {
			$this->project->write($file, 'x' . str_repeat(',', $limit - 1));
			$within = $this->project->tally(['history', 'import', $file]);
			self::assertStringContainsString($otherRefusal, $within->stderr);
			self::assertStringNotContainsString("$limit JSON values", $within->stderr);

			$this->shell("printf , >>$file");
			$this->assertRefused("$limit JSON values", 'history', 'import', $file);
		}
	}
}
