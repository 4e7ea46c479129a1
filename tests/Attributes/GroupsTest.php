<?php declare(strict_types = 1);

namespace Tally\Tests\Attributes;

use PHPUnit\Framework\Attributes\Group;

final class GroupsTest extends AttributesTestCase
{
	protected function setUp(): void
	{
		$this->writeSuite(<<<'PHP'
			#[Group('all')] abstract class Base {}
			class ABench extends Base {
				#[Group('text', 'fast')] function benchA() {}
				#[Group('fast'), Group('math')] function benchB() {}
				#[Skip('Not today')] function benchC() {}
			}
			PHP);
	}

	public function testGroupsSelect(): void
	{
		$this->assertCases(['benchA', 'benchB'], '--group=text', '--group=math');
		$this->assertCases(['benchB'], '--group=fast', '--filter=/[BC]$/');
		$this->assertRefused('No benchmark is in the group "mach". Did you mean "math"?', 'list', '--group=all', '--group=mach');
		$this->assertRefused('No case that --filter matches is in a group of --group.', 'time', '--group=text', '--filter=hB');
		$this->assertOutcome([0, <<<'TEXT'
			  Benchmark            Groups            Skipped
			  App\ABench::benchA   text, fast, all   -
			  App\ABench::benchB   fast, math, all   -
			  App\ABench::benchC   all               Not today

			TEXT, ''], 'list', '--table');
	}

	#[Group('slow')]
	public function testKeptResultsRememberTheirGroups(): void
	{
		$this->runCases(0, '--group=text', '--shard=1/2', '--output=kept');
		$this->runCases(0, '--group=text', '--shard=2/2', '--output=kept');
		$statuses = fn (string ...$args): array
			=> array_column($this->project->tally(['compare', 'kept', '--format=json', ...$args])->json()['cases'], 'status');
		self::assertSame(['new'], $statuses());
		self::assertSame(['new', 'not-measured'], $statuses('--group=fast'));
		$this->assertRefused(
			'--rebaseline needs every case, but only a part of the suite is selected.',
			...['accept', 'kept', '--rebaseline'],
		);

		$this->runCases(0, '--shard=2/2', '--output=kept');
		$mixed = $this->project->tally(['compare', 'kept']);
		self::assertExitCode(1, $mixed);
		self::assertStringContainsString('it has another --group', $mixed->stdout);
	}
}
