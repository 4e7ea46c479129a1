<?php declare(strict_types = 1);

namespace Tally\Tests\PhpBench;

use PHPUnit\Framework\Attributes\Group;
use Tally\Tests\Support\Project;
use Tally\Tests\Watch\Watcher;

final class ProjectTest extends PhpBenchTestCase
{
	public function testSettingsAndWhatIsNotHonoured(): void
	{
		$this->configure([
			'$include' => 'settings/a.json',
			'$include-glob' => 'settings/**/*.more.json',
			'runner.php_config' => ['precision' => 5],
			'runner.php_wrapper' => 'nice',
			'runner.executor' => 'custom',
		]);
		rename($this->project->path('phpbench.json'), $this->project->path('phpbench.json.dist'));
		$this->project
			->write('settings/a.json', '{"runner.file_pattern": "{Speed,Pace}*.php", "runner.subject_pattern": "^time"}')
			->write('settings/deep/b.more.json', '{"runner.php_env": {"MODE": "fast"}, "runner.revs": 2}')
			->write('perf/SpeedScript.php', '<?php exit(3);');
		$this->writeClass('Speed', 'class Named { function timeIt() { note(getenv("MODE") . M_PI); } function benchNot() {} }');
		$this->writeClass('Other', 'class Other { function timeIt() {} }');

		$result = $this->project->tally(['time', '--format=json']);
		self::assertExitCode(0, $result);
		self::assertSame(['Named::timeIt'], array_keys(self::cases($result)));
		self::assertSame(['fast3.1416', 'fast3.1416'], $this->takeLog());
		foreach (['runner.php_wrapper', 'executor "custom"'] as $number => $subject) {
			self::assertSame(1, substr_count($result->stderr, $subject));
			self::assertStringContainsString($subject, $result->json()['notes'][$number]);
		}
		self::assertSame(['Other::timeIt'], $this->ids('--config=phpbench.json.dist', 'perf/Other.php'));

		self::assertExitCode(0, $this->project->tally(['init']));
		self::assertFileDoesNotExist($this->project->path('tally.php'));

		$broken = ['{"$include": "a.json"}' => 'includes itself', '{,}' => 'not valid JSON', '{"revs": "x"}' => '"revs": It'];
		foreach ($broken as $text => $message) {
			$result = $this->project->write('settings/a.json', $text)->tally(['list']);
			self::assertExitCode(2, $result);
			self::assertStringContainsString($message, $result->stderr);
		}
	}

	public function testBothToolsInOneProject(): void
	{
		$this->configure();
		$this->writeClass('TheirBench', 'class TheirBench { /** @Subject */ function it() {} }');
		$this->project->write('benchmarks/OurBench.php', <<<'PHP'
			<?php class OurBench {
				#[Tally\Attribute\Before] function setUp() {}
				/** @Revs(5) */ function benchIt() {}
			}
			PHP);
		$result = $this->project->tally(['list']);
		self::assertSame("OurBench::benchIt\nTheirBench::it\n", $result->stdout);
		self::assertStringContainsString("Revs is ignored, since the class uses Tally's #[Before]", $result->stderr);

		$result = $this->project->write('tally.php', '<?php return Tally\Configuration::create();')->tally(['list', 'perf']);
		self::assertSame("TheirBench::it\n", $result->stdout);
		self::assertStringContainsString('phpbench.json is not read', $result->stderr);

		$this->project->write('tally.php', "<?php return Tally\Configuration::fromPhpBench(__DIR__ . '/phpbench.json');");
		self::assertSame(['TheirBench::it'], $this->ids());

		$this->project->write('perf/phpbench.json', 'not read');
		$inside = $this->project->run(['sh', '-c', 'cd perf && "$0" "$1" list', PHP_BINARY, Project::checkout('bin/tally')]);
		self::assertSame("TheirBench::it\n", $inside->stdout);
	}

	public function testKeptFilesHoldNoSecrets(): void
	{
		$this->configure(['runner.php_env' => ['TOKEN' => 'secret=of/json']]);
		$this->writeClass('Login', <<<'PHP'
			class Login {
				function users() { yield 'admin' => ['user' => 'admin', 'n' => 3, 'password' => 'secret-of-provider']; }
				#[Bench\ParamProviders('users')]
				function benchIt($set) { echo getenv('TOKEN'); throw new Exception('Bad ' . getenv('TOKEN')); }
			}
			PHP);
		self::assertExitCode(1, $this->project->tally(['run', '--output=kept']));
		$timed = $this->project->tally(['time', '--save=kept/times.json', '--format=json']);
		self::assertSame(['user' => 'admin', 'n' => '3'], self::cases($timed)['Login::benchIt@admin']['parameters']);
		$files = glob($this->project->path('kept/*.json'));
		self::assertCount(2, $files);
		foreach (array_map(file_get_contents(...), $files) as $text) {
			self::assertStringContainsString('Bad ${TOKEN}', $text);
			self::assertStringNotContainsString('secret', $text);
		}
	}

	public function testAcceptLeavesWhatPhpBenchReads(): void
	{
		$this->configure();
		$this->writeClass('Kept', <<<'PHP'
			class Kept
			{
				public function sizes() { yield 'small' => ['size' => 10]; }

				/**
				 * @ParamProviders({"sizes"})
				 */
				#[Bench\Warmup(1)]
				public function benchRange(array $set) { range(1, $set['size']); }
			}
			PHP);
		self::assertExitCode(0, $this->project->tally(['run', '--accept']));
		self::assertExitCode(0, $this->project->tally(['run', '--strict']));

		// In a PHP that can load neither tool's classes.
		$seen = $this->project->run([PHP_BINARY, '-r', <<<'PHP'
			require 'perf/Kept.php';
			$method = new ReflectionMethod('Kept', 'benchRange');
			$method->invoke(new Kept(), ['size' => 1]);
			echo $method->getDocComment(), implode(' ', array_map(fn ($it) => $it->getName(), $method->getAttributes()));
			PHP]);
		self::assertExitCode(0, $seen);
		foreach (['@ParamProviders({"sizes"})', 'PhpBench\Attributes\Warmup', 'Tally\Attribute\ExpectedFor'] as $part) {
			self::assertStringContainsString($part, $seen->stdout);
		}
	}

	#[Group('slow')]
	public function testWatchFollowsTheConfigurationAndTheParameters(): void
	{
		$this->configure();
		$this->project->write('size.txt', '10');
		$this->writeClass('Loop', <<<'PHP'
			class Loop {
				function sizes() { yield 'it' => [(int) file_get_contents(__DIR__ . '/../size.txt')]; }
				#[Bench\ParamProviders('sizes')]
				function benchIt($set) { range(1, $set[0]); }
				function timeIt() {}
			}
			PHP);
		$watcher = new Watcher($this->project);
		self::assertSame(['Loop::benchIt@it'], array_keys($watcher->next()['cases']));
		self::assertSame(['Loop::benchIt@it'], array_keys($watcher->save('size.txt', '5000')['cases']));
		$line = $watcher->save('perf/Added.php', '<?php class Added { function benchIt() {} }');
		self::assertSame(['Added::benchIt'], array_keys($line['cases']));
		$watcher->assertEqualsColdRun();
		$line = $watcher->save('phpbench.json', '{"runner.path": "perf", "runner.subject_pattern": "^time"}');
		self::assertSame(['Loop::timeIt'], array_keys($line['cases']));
	}

	#[Group('slow')]
	public function testEachCommitMakesItsOwnParameters(): void
	{
		$this->configure();
		$this->project->write('src/Work.php', '<?php class Work { public $steps = 1000; }');
		$this->writeClass('Loop', <<<'PHP'
			require_once __DIR__ . '/../src/Work.php';
			#[Bench\BeforeClassMethods('open'), Bench\Revs(20), Bench\Iterations(5)]
			class Loop {
				static function open() { touch(__DIR__ . '/opened'); }
				function works() { yield 'it' => [new Work()]; }
				#[Bench\ParamProviders('works'), Bench\Assert('min(variant.time.avg) < min(baseline.time.avg) +/- 10%')]
				function benchIt($set) { fopen(__DIR__ . '/opened', 'r') ?: exit(1); for ($i = 0; $i < $set[0]->steps; $i++); }
			}
			PHP);
		$author = '-c user.name=Test -c user.email=test@example.com -c commit.gpgSign=false';
		$commit = "git init -q && git add . && git $author commit -qm Start";
		self::assertExitCode(0, $this->project->run(['sh', '-c', $commit]));
		$this->project->write('src/Work.php', '<?php class Work { public $steps = 100000; }');

		$counted = $this->project->tally(['run', '--against=HEAD', '--format=json']);
		self::assertSame('slower', self::cases($counted)['Loop::benchIt@it']['status'], $counted->describe());
		$timed = $this->project->tally(['time', '--against=HEAD', '--quick', '--format=json']);
		self::assertExitCode(1, $timed);
		self::assertStringContainsString('does not hold', self::cases($timed)['Loop::benchIt@it']['failedAssertions'][0]);
	}
}
