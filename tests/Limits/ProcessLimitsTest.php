<?php declare(strict_types = 1);

namespace Tally\Tests\Limits;

final class ProcessLimitsTest extends LimitsTestCase
{
	public function testWhatAWorkerSendsAndLeaves(): void
	{
		$this->mebibytes = 1024;
		$this->writeCode('ABench.php', <<<'PHP'
			class ABench {
				function benchFine() {}
				function benchFlood() { for ($to = fopen('php://fd/3', 'w');;) fwrite($to, str_repeat('x', 65536)); }
				function benchNoNumbers() { fwrite(fopen('php://fd/3', 'w'), '{"version":1,"type":"measured"}' . "\n"); }
				function benchProfile() {
					register_shutdown_function(function () {
						foreach (glob(__DIR__ . '/tmp/{*,*/*}/' . getmypid() . '.out', GLOB_BRACE) as $profile) {
							ftruncate(fopen($profile, 'c'), (1 << 30) + 1);
						}
					});
				}
			}
			PHP);
		mkdir($this->project->path('tmp'));
		$result = $this->capped('run --format=json', ['TMPDIR' => $this->project->path('tmp')]);
		self::assertExitCode(1, $result);
		$causes = array_column($result->json()['cases'], 'cause', 'id');

		self::assertSame(['Flood', 'NoNumbers', 'Profile'], str_replace('App\ABench::bench', '', array_keys($causes)));
		[$flood, $noNumbers, $profile] = array_values($causes);
		self::assertSame("It wrote more than the limit of 1 MiB to descriptor 3, which is Tally's.", $flood);
		self::assertSame("It wrote to descriptor 3, which is Tally's.", $noNumbers);
		self::assertStringEndsWith('.out is larger than the limit of 1024 MiB.', $profile);
	}

	public function testMessageOfTheSuiteProcess(): void
	{
		$this->mebibytes = 768;
		$this->writeProvider('for ($to = fopen("php://fd/3", "w");;) fwrite($to, str_repeat("x", 65536));');
		$this->assertNamesLimit('The data provider App\ABench::sets() sent a message larger than the limit of 256 MiB.');
	}

	public function testMalformedMessageOfTheSuiteProcess(): void
	{
		$this->writeProvider('fwrite(fopen("php://fd/3", "w"), \'{"version":1,"type":"benchmarks"}\' . "\n"); return [[]];');
		$this->assertNamesLimit("PHP's answer cannot be read.");
	}
}
