<?php declare(strict_types = 1);

namespace Tally\Tests\Running;

use PHPUnit\Framework\Attributes\TestWith;
use Tally\Tests\Support\Project;

final class CallgrindTest extends RunningTestCase
{
	public function testTheEngineAgreesWithCallgrindOnRealLibraries(): void
	{
		$autoloader = var_export(Project::checkout('vendor/autoload.php'), true);
		self::configure(self::fill($this->project, 'engines'), "->withBootstrap($autoloader)");
		$this->project->write('.valgrindrc', '--no-such-option');
		$awkward = ['HOME' => $this->project->path(), 'VALGRIND_OPTS' => '--no-such-option'];

		$ours = self::cases($this->project->tally(['run', '--format=json'], $awkward));
		$result = $this->project->tally(['run', '--format=json', '--engine=callgrind'], $awkward);

		self::assertCount(3, $ours);
		foreach (self::cases($result) as $id => ['measured' => $reference]) {
			$measured = $ours[$id]['measured'];
			self::assertGreaterThan(5_000_000, $reference['instructions'], $id);
			self::assertEqualsWithDelta(1, $measured['instructions'] / $reference['instructions'], 0.001, $id);
			self::assertEqualsWithDelta(1, $measured['cycles'] / $reference['cycles'], 0.01, $id);
			self::assertEqualsWithDelta(1, $measured['memory'] / $reference['memory'], 0.02, $id);
		}
		self::assertStringStartsWith('callgrind 3.', $result->json()['environment']['engine']);
	}

	#[TestWith([null, 'there is no valgrind on PATH'])]
	#[TestWith(['echo valgrind-3.9.0', '%s/tools/valgrind is 3.9.0'])]
	#[TestWith(['exit 1', '%s/tools/valgrind does not tell its version'])]
	public function testAnUnusableValgrindIsOneEarlyError(?string $script, string $problem): void
	{
		if ($script !== null) {
			$this->installValgrind($script);
		}

		$result = self::fill($this->project, 'report')
			->tally(['run', '--engine=callgrind', '.'], ['PATH' => $this->project->path('tools')]);

		self::assertExitCode(2, $result);
		self::assertSame('', $result->stdout);
		self::assertStringMatchesFormat("--engine=callgrind needs Valgrind 3.19 or later, but $problem.\n", $result->stderr);
	}

	public function testValgrindIsFoundOnAPathThatTheCasesDoNotGet(): void
	{
		$real = trim($this->project->run(['sh', '-c', 'command -v valgrind'])->stdout);
		$this->installValgrind('printf . >>"$0.calls"; exec ' . escapeshellarg($real) . ' "$@"');
		self::configure(self::fill($this->project, 'report'), '->withEnvironmentVariables([])');

		$result = $this->project->tally(
			['run', '--format=json', '--engine=callgrind', '--filter=size-100'],
			['PATH' => $this->project->path('tools')],
		);

		self::assertSame(['new'], array_column(self::cases($result), 'status'));
		self::assertSame('..', $this->project->read('tools/valgrind.calls'));
	}

	private function installValgrind(string $script): void
	{
		chmod($this->project->write('tools/valgrind', "#!/bin/sh\n$script\n")->path('tools/valgrind'), 0755);
	}
}
