<?php declare(strict_types = 1);

namespace Tally\Tests\Cli;

use Tally\Tests\Discovery\SuiteTestCase;
use Tally\Tests\Support\Project;

final class ExamplesTest extends SuiteTestCase
{
	public function testTheExamplesPassWithoutComposer(): void
	{
		self::assertExitCode(0, $this->project->run(['cp', '-R', Project::checkout('examples'), '.']));

		$cases = $this->runCases(0, 'examples');

		$this->assertListed(array_keys($cases), '--config=examples/tally.php');
		foreach ($cases as $id => $case) {
			$isChecked = preg_match('~(Expected|Complexity|Tolerance)Bench~', $id) === 1;
			self::assertSame($isChecked ? 'unchanged' : 'new', $case['status'], $id);
		}
		$count = static fn (string $name): int => $cases["Tally\\Examples\\$name"]['measured']['instructions'];
		self::assertLessThan($count('WarmupBench::benchFirstCall'), $count('WarmupBench::benchLaterCall'));
		self::assertLessThan($count('ProviderBench::benchUnique@many'), $count('ProviderBench::benchUnique@few'));
	}
}
