<?php declare(strict_types = 1);

namespace Tally\Tests\Reports;

use PHPUnit\Framework\Attributes\TestWith;

final class UsersTextTest extends ReportsTestCase
{
	private const NAMES = [
		'', '10', "not \x80 UTF-8", "line\n::error::break", '/ @ \' " \\ $ | %0A, ', 'a\\|b', '`tick`` ', "\e[2J", '日本語',
		'<b>&amp;</b> ]]> *bold* [link](x) :smile: http://example.org', '##[error]',
	];

	private const CAUSE = "=1+1 \"<b>\" ]]> 100%0A\n````\n# Title\n  ::error::forged ##[error] \e[31m [[ATTACHMENT|file]]";

	public function testEveryNameComesBackFromEveryFormat(): void
	{
		$ids = $this->keepNamed([...self::NAMES, str_repeat('x', 500)], self::numbers(1));
		$report = fn (string $format): string => $this->compare(0, ["--format=$format"])->stdout;

		self::assertSame($ids, array_column(json_decode($report('json'), true)['cases'], 'id'));
		self::assertSame($ids, self::texts(self::rendered($report('markdown')), '//td[1]'));
		self::assertSame($ids, preg_filter('~^~', 'NamesBench::', self::texts(self::xml($report('junit')), '//testcase/@name')));
		self::assertSame($ids, array_keys(json_decode($report('bencher'), true)));
		self::assertSame(['id', ...$ids], array_column(self::rows($report('csv')), 0));
		self::assertSame($ids, preg_filter('~ is new: .*~', '', array_column(json_decode($report('gitlab')), 'description')));
		$names = array_column(json_decode($report('github-benchmark')), 'name');
		self::assertSame($ids, array_values(preg_filter('~ \(cycles\)$~', '', $names)));
	}

	public function testBencherKeepsLongNamesApart(): void
	{
		$this->keepNamed([str_repeat('ž', 1100) . 'a', str_repeat('ž', 1100) . 'b'], self::numbers(1));

		$names = array_keys($this->compare(0, ['--format=bencher'])->json());

		self::assertCount(2, $names);
		self::assertLessThanOrEqual(1024, max(array_map(strlen(...), $names)));
	}

	#[TestWith(['text'])]
	#[TestWith(['json'])]
	#[TestWith(['markdown'])]
	#[TestWith(['junit'])]
	#[TestWith(['gitlab'])]
	#[TestWith(['csv'])]
	public function testNothingActsOnATerminalOrALog(string $format): void
	{
		$this->keepNamed(self::NAMES, ['cause' => self::CAUSE, 'output' => self::CAUSE]);

		$report = $this->compare(1, ["--format=$format"])->stdout;

		self::assertStringContainsString('forged', $report);
		self::assertDoesNotMatchRegularExpression('~\e|##\[|^\s*::~mu', $report);
	}

	public function testACauseIsNeitherMarkupNorAFormula(): void
	{
		$this->keepNamed(['one'], ['cause' => self::CAUSE, 'output' => self::CAUSE]);
		$shown = strtr(self::CAUSE, ['::error' => '\x3A:error', '##[' => '##\x5B', "\e" => '\x1B']);

		$this->compare(1, ['--report=markdown:markdown', '--report=junit:junit', '--report=csv:csv']);

		$page = self::rendered($this->project->read('markdown'));
		self::assertSame(["$shown\n", "$shown\n"], self::texts($page, '//code[@class="language-text"]'));
		self::assertSame(
			[str_replace('[[ATT', '\x5B[ATT', $shown)],
			self::texts(self::xml($this->project->read('junit')), '//system-err'),
		);
		self::assertStringStartsWith('\'=1+1 "<b>" ]]>', self::rows($this->project->read('csv'))[1][8]);
	}
}
