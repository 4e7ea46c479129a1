<?php declare(strict_types = 1);

namespace Tally\Tests\Gate;

use PHPUnit\Framework\Attributes\TestWith;

final class ShardTest extends GateTestCase
{
	#[TestWith(['auto', ['GITLAB_CI' => 'true', 'CI_NODE_INDEX' => '2', 'CI_NODE_TOTAL' => '3'], '2/3'])]
	#[TestWith(['auto', ['GITLAB_CI' => 'true', 'CI_NODE_TOTAL' => '1'], '1/1'])]
	#[TestWith(['auto', ['CIRCLE_NODE_INDEX' => '0', 'CIRCLE_NODE_TOTAL' => '3'], '1/3'])]
	#[TestWith(['auto', ['BUILDKITE_PARALLEL_JOB' => '2', 'BUILDKITE_PARALLEL_JOB_COUNT' => '3'], '3/3'])]
	#[TestWith(['auto', ['BUILDKITE' => 'true'], '1/1'])]
	#[TestWith(['auto/3', ['JOB_COMPLETION_INDEX' => '1'], '2/3'])]
	public function testTheServiceTellsTheShard(string $option, array $env, string $shard): void
	{
		self::assertSame($this->tally(0, "list --shard=$shard")->stdout, $this->tally(0, "list --shard=$option", $env)->stdout);
	}

	#[TestWith(['0/4', [], 'There is no shard 0/4'])]
	#[TestWith(['5/4', [], 'There is no shard 5/4'])]
	#[TestWith(['2', [], '--shard takes a shard like 2/4'])]
	#[TestWith(['1/99999999999999999999', [], 'above the limit of 10000 shards'])]
	#[TestWith(['auto', [], '--shard=auto finds no index'])]
	#[TestWith(['auto', ['GITLAB_CI' => 'true', 'CI_NODE_TOTAL' => '3'], '--shard=auto finds no index'])]
	#[TestWith(['auto', ['JOB_COMPLETION_INDEX' => '1'], 'like --shard=auto/4'])]
	#[TestWith(['auto', ['CI_NODE_INDEX' => '0', 'CI_NODE_TOTAL' => '3'], 'not one of 3 shards counted from 1'])]
	public function testMistakes(string $option, array $env, string $message): void
	{
		self::assertStringContainsString($message, $this->tally(2, "list --shard=$option", $env)->stderr);
	}

	public function testMoreShardsThanCases(): void
	{
		$this->tally(0, 'run --filter=Other --shard=1/2 --output=out');
		$this->tally(0, 'run --filter=Other --shard=2/2 --output=out');

		self::assertSame(['new' => 1], self::statuses($this->tally(0, 'compare out --format=json')));
	}
}
