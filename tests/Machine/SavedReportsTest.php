<?php declare(strict_types = 1);

namespace Tally\Tests\Machine;

use PHPUnit\Framework\Attributes\TestWith;
use Tally\Tests\Support\Project;

/**
 * Saving, showing and comparing reports, and what the command refuses.
 */
final class SavedReportsTest extends MachineTestCase
{
	/** Every later version must read this file whole. */
	private static function stored(): array
	{
		return json_decode(file_get_contents(Project::checkout('tests/fixtures/machine/format-1.json')), true);
	}

	/** PHP reads an empty object as an empty list. */
	private static function encode(array $report): string
	{
		return preg_replace('~("(?:settings|facts|causes)": )\[]~', '$1{}', json_encode($report, JSON_PRETTY_PRINT));
	}

	public function testAReportOfTheFirstFormatOpensWhole(): void
	{
		$this->project->write('a.json', "\u{FEFF}" . str_replace("\n", "\r\n", self::encode(self::stored())));

		$shown = $this->tally(0, 'machine a.json --format=json')->json();
		$text = $this->tally(0, 'machine a.json')->stdout;

		self::assertEquals(self::stored() + ['file' => 'a.json', 'comparison' => null], $shown);
		self::assertMatchesRegularExpression('~^Hardware$.*^CPU$.*^Disk$.*^Network$.*^PHP$.*^Database$.*^Load$~ms', $text);
	}

	public function testMoreIsBetterForARateAndWorseForATimeAndOtherSettingsAreNotCompared(): void
	{
		$other = self::stored();
		$other['stages']['hardware']['facts']['cpu'] = 'Abacus';
		$other['stages']['cpu']['figures'][0]['value'] *= 2;
		$other['stages']['cpu']['figures'][1]['value'] *= 1.05;
		$other['stages']['php']['figures'][0]['value'] *= 2;
		$other['stages']['disk']['settings']['file'] = '1 MiB';
		$other['stages']['network'] = ['status' => 'skipped', 'reason' => 'No.', 'figures' => []] + $other['stages']['network'];
		$this->project->write('a.json', self::encode(self::stored()))->write('b.json', self::encode($other));

		$stages = $this->tally(0, 'machine a.json b.json --format=json')->json()['comparison']['stages'];
		$text = $this->tally(0, 'machine b.json --compare=a.json')->stdout;

		self::assertSame(['better', 'alike'], array_column($stages['cpu']['figures'], 'verdict'));
		self::assertEquals([2, 'worse'], [$stages['php']['figures'][0]['ratio'], $stages['php']['figures'][0]['verdict']]);
		self::assertSame(['not compared'], array_unique(array_column($stages['disk']['figures'], 'verdict')));
		self::assertMatchesRegularExpression('~cpu: .*Abacus.*one core .* better\n.*Not compared: the settings differ~s', $text);
		self::assertStringContainsString("- Skipped: network. No.\n  - Not compared: network. Only the other", $text);
	}

	public function testEachRunGetsAFileOfItsOwnAndSaveReplacesOnlyAReport(): void
	{
		$this->project->write('composer.json', '{}');

		$files = [$this->rate(0, '--only=hardware')->json()['file'], $this->rate(0, '--only=hardware')->json()['file']];
		$this->rate(0, "--only=hardware --save=$files[0]");
		$refused = $this->rate(2, '--save=composer.json');

		self::assertSame(array_map($this->project->path(...), $files), glob($this->project->path('tmp/*')));
		self::assertSame("composer.json is not a report of \"tally machine\", so Tally does not replace it.\n", $refused->stderr);
		self::assertSame('{}', $this->project->read('composer.json'));
	}

	public function testOnlyTheStagesThatAreLeftRun(): void
	{
		$result = $this->rate(0, '--skip=cpu,disk,php --skip=database,load');

		self::assertSame(['hardware' => 'measured'], self::statuses($result));
		self::assertStringContainsString('--network=cloudflare', $result->json()['stages']['network']['reason']);
	}

	#[TestWith(['--skip=dsik', 'not "dsik". Did you mean "disk"?'])]
	#[TestWith(['--only=network', 'The stage network needs a server.'])]
	#[TestWith(['--disk=nowhere', '"nowhere" is none'])]
	#[TestWith(['--disk-size=1', '--disk-size takes a size from 4MiB'])]
	#[TestWith(['--dsn=pgsql://me:HUSH@db/app', '--dsn takes a DSN of PDO'])]
	#[TestWith(['--compare=cut.json', 'cut.json is cut short'])]
	#[TestWith(['newer.json', 'newer.json was written by a newer Tally.'])]
	#[TestWith(['escape.json', '"facts" of the stage hardware is missing or wrong'])]
	#[TestWith(['cut.json --quick', '--quick does not go with one'])]
	public function testAMistakeIsNamedBeforeAnyStageRuns(string $options, string $message): void
	{
		$report = self::stored();
		$report['stages']['hardware']['facts']['cpu'] = "\e[2J";
		$this->project
			->write('cut.json', substr(self::encode($report), 0, 500))
			->write('newer.json', self::encode(['version' => 2] + $report))
			->write('escape.json', self::encode($report));

		$result = $this->tally(2, "machine $options");

		self::assertSame('', $result->stdout);
		self::assertStringContainsString($message, $result->stderr);
		self::assertStringNotContainsString('HUSH', $result->stderr);
	}
}
