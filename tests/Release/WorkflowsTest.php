<?php declare(strict_types = 1);

namespace Tally\Tests\Release;

use Tally\Tests\Support\Project;
use Tally\Tests\Support\TestCase;

final class WorkflowsTest extends TestCase
{
	public function testTheyPassActionlint(): void
	{
		$this->assertActionlintPasses(Project::checkout('.github/workflows/ci.yml'));
		$this->assertActionlintPasses(Project::checkout('.github/workflows/release.yml'));
	}
}
