<?php declare(strict_types = 1);

namespace Tally\Tests\Pages;

use Tally\Tests\Support\Project;
use Tally\Tests\Support\TestCase;

final class GraphCommandTest extends TestCase
{
	public function testWritesOnePageWithTheSelectedCasesAndTheLibrary(): void
	{
		$commits = Histories::commit($this->project, ['First', "</script><!-- \xff"]);
		$results = [['id' => 'A::benchSort', 'instructions' => 5], ['id' => 'A::benchOther', 'instructions' => 7]];
		Histories::import($this->project, [
			[['commit' => $commits[0]], $results],
			[['commit' => $commits[1]], $results],
			[['commit' => $commits[1], 'branch' => 'main', 'changes' => 'abc'], $results],
		]);

		$result = $this->project->tally(['graph', 'Sort']);
		self::assertExitCode(0, $result);
		self::assertSame("Drew 1 case over 2 commits.\nPage: tmp/tally-history.html\n", $result->stdout);
		$page = $this->project->read('tmp/tally-history.html');
		self::assertSame([3, 0], [substr_count($page, '</script'), substr_count($page, '<!--')]);
		self::assertStringContainsString('A::benchSort', $page);
		self::assertStringNotContainsString('A::benchOther', $page);
		foreach (['LICENSE', 'uPlot.iife.min.js', 'uPlot.min.css'] as $file) {
			self::assertStringContainsString(file_get_contents(Project::checkout("templates/page/uplot/$file")), $page);
		}
	}

	public function testReplacesNothingButAPage(): void
	{
		$result = $this->project->tally(['graph', '--output=site/of/index.html']);
		self::assertExitCode(0, $result);
		self::assertStringStartsWith('There are no results to draw.', $result->stdout);
		self::assertStringStartsWith('<!DOCTYPE html>', $this->project->read('site/of/index.html'));

		$this->project->write('tmp/store', "SQLite format 3\0rest");
		symlink('store', $this->project->path('tmp/tally-history.html'));
		$refusals = [
			'tmp/tally-history.html is a link' => [],
			'tmp/store is a database' => ['--output=tmp/store'],
			'--output names the page\'s file' => ['--output=site'],
		];
		foreach ($refusals as $message => $options) {
			$result = $this->project->tally(['graph', ...$options]);
			self::assertExitCode(2, $result);
			self::assertStringContainsString($message, $result->stderr);
		}
		self::assertSame("SQLite format 3\0rest", $this->project->read('tmp/store'));
	}
}
