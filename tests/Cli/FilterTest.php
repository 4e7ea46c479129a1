<?php declare(strict_types = 1);

namespace Tally\Tests\Cli;

use Tally\Tests\Discovery\SuiteTestCase;

final class FilterTest extends SuiteTestCase
{
	private const SORT = 'App\ABench::benchSort@';

	protected function setUp(): void
	{
		$this->writeCode('ABench.php', <<<'PHP'
			class ABench {
				static function sets() { return ['size-10' => [], 'size-100' => [], '/usr/bin' => [], "a\nb" => []]; }
				#[DataProvider('sets')] function benchSort() {}
				function benchPlain() {}
			}
			PHP);
	}

	public function testTextAndPatternsSelect(): void
	{
		$this->assertListed([self::SORT . 'size-10', self::SORT . 'size-100'], '--filter=size-10');
		$this->assertListed([self::SORT . 'size-10'], '--filter', '/@SIZE-10$/i');
		$this->assertListed([self::SORT . '/usr/bin'], '--filter=/usr/bin');
		$this->assertListed([self::SORT . 'a\x0Ab', 'App\ABench::benchPlain'], '--filter=Plain', "--filter=a\nb");
	}

	public function testAFilterThatSelectsNothingGetsAdvice(): void
	{
		$advice = [
			'Other' => '"tally list" shows the IDs.',
			'/Other/' => '"tally list" shows the IDs.',
			'benchplain' => "Did you mean 'benchPlain'?",
			'AppABench' => "Did you mean 'App\\ABench'?",
			'\App\\\\ABench::benchPlain()' => "Did you mean 'App\\ABench::benchPlain'?",
			'Sort.*10' => 'A regular expression needs delimiters, like /Sort.*10$/.',
		];
		foreach ($advice as $filter => $sentence) {
			$this->assertRefused("The filter \"$filter\" matches no case. $sentence", 'list', '--filter=10', "--filter=$filter");
		}
	}

	public function testABrokenPatternIsExplained(): void
	{
		$this->assertRefused(
			'The filter "/Sort" matches no case, and is no regular expression: No ending delimiter \'/\' found.',
			'list',
			'--filter=/Sort',
		);
	}
}
