<?php declare(strict_types = 1);

namespace Tally\Tests\Attributes;

final class PaceTest extends AttributesTestCase
{
	protected function setUp(): void
	{
		$this->writeSuite(<<<'PHP'
			abstract class Base {
				#[BeforeCall] private function parentsCall() { note('parent'); }
			}
			#[Warmup(1)]
			class ABench extends Base {
				#[BeforeCall] function call(int $n = 0) { note("call $n"); }
				#[BeforeSample] function sample() { note('sample'); }
				#[Before] function before() { note('before'); }
				#[Params(n: [5])] function benchWarm() { note('warm'); }
				#[Once(2)] function benchCold() { note('cold'); }
			}
			PHP);
	}

	public function testEachColdRunHasItsOwnSetUp(): void
	{
		$run = ['before', 'sample', 'parent', 'call 0', 'cold'];
		self::assertSame([...$run, ...$run], $this->logOf('time', '--filter=Cold'));
	}

	public function testACountRunsTheHooksAndNoWarmUpForAColdCase(): void
	{
		$warm = ['before', 'sample', 'parent', 'call 5', 'warm', 'sample', 'parent', 'call 5', 'warm'];
		$cold = ['before', 'sample', 'parent', 'call 0', 'cold'];
		self::assertSame([...$warm, ...$cold, ...$warm, ...$cold], $this->logOf('run', '-j1', '--metrics=instructions'));
	}
}
