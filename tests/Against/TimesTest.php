<?php declare(strict_types = 1);

namespace Tally\Tests\Against;

use PHPUnit\Framework\Attributes\Group;
use Tally\Tests\Support\Result;

/**
 * The comparisons of "tally time". Only changes of a hundredfold get a verdict here, so a busy machine does no harm.
 */
final class TimesTest extends AgainstTestCase
{
	private const BRIEF = ['--warmup=1', '--calls=1', '--processes=5', '--threshold=80%', '--format=json'];
	private const FEW = 1000;
	private const MANY = 300000;

	public function testCommitGivesEachKindOfVerdict(): void
	{
		$library = static fn (int $slower, int $faster, string $more): string
			=> self::looping('function slower() { %s }', $slower)
				. substr(self::looping('function faster() { %s }', $faster), 5) . $more;
		$this->commit([
			'library.php' => $library(self::FEW, self::MANY, 'function mended() { throw new Exception("Was broken"); }'),
			'fixed.php' => '<?php',
		]);
		$this->write([
			'library.php' => $library(self::MANY, self::FEW, 'function mended() {} function added() {}'),
			'benchmarks/ABench.php' => self::benchmark('ABench', [
				'Slower' => 'slower();',
				'Faster' => 'faster();',
				'New' => 'added();',
				'Mended' => 'mended();',
				'Broken' => 'throw new Exception("Is broken");',
				'Fixed' => "require_once '{$this->project->path('fixed.php')}';",
			]) . 'require_once __DIR__ . "/../library.php";',
		]);

		$result = $this->time('--against=HEAD', '-N', '15');

		self::assertExitCode(1, $result);
		self::assertVerdicts(
			['Slower' => 'slower', 'Faster' => 'faster', 'New' => 'new']
				+ array_fill_keys(['Mended', 'Broken', 'Fixed'], 'not-measured'),
			$result,
		);
		$cases = self::cases($result);
		self::assertNull($cases['Mended']['measured']);
		self::assertMatchesRegularExpression('~^At HEAD: .*Was broken~', $cases['Mended']['cause']);
		self::assertStringContainsString('today would be compared with today', $cases['Fixed']['cause']);
		self::assertStringNotContainsString('/tree', $cases['Broken']['cause']);
		self::assertGreaterThan(1, $cases['Slower']['change']['low']);
		self::assertSame([15, 5], [$cases['Slower']['measured']['samples'], $cases['Slower']['processes']]);
	}

	#[Group('slow')]
	public function testOneLinerThatNeedsTodaysSymbolIsNew(): void
	{
		$this->commit([
			'tally.php' => '<?php return Tally\Configuration::create()->withBootstrap("boot.php");',
			'boot.php' => '<?php require __DIR__ . "/library.php";',
			'library.php' => '<?php',
		]);
		$this->write(['library.php' => '<?php function added() {}']);

		$cases = $this->time('--against=HEAD', '-N5', '-e', 'added()', '-e', 'never()')->json()['cases'];

		self::assertSame(['new', 'not-measured'], array_column($cases, 'status'));
	}

	public function testSidesTakeTurnsInNewProcessesAndNeitherLeads(): void
	{
		$this->writeLoggingSides();

		$calls = $this->loggedCalls('--seed=1');

		// Each side's trial is a warm-up call and a sample. In a pass both warm up, and then there are two rounds.
		$passes = array_chunk(array_slice($calls, 4), 6);
		self::assertCount(4, $passes);
		$leaders = ['warm-up' => [], 'round' => []];
		foreach ($passes as $pass) {
			self::assertCount(2, array_unique(array_column($pass, 'process')));
			foreach (array_chunk(array_column($pass, 'side'), 2) as $turn => $sides) {
				self::assertEqualsCanonicalizing(['old', 'new'], $sides);
				$leaders[$turn === 0 ? 'warm-up' : 'round'][] = $sides[0];
			}
		}
		self::assertEquals(['old' => 2, 'new' => 2], array_count_values($leaders['warm-up']));
		self::assertEquals(['old' => 4, 'new' => 4], array_count_values($leaders['round']));
		self::assertCount(10, array_unique(array_column($calls, 'server')));
		self::assertCount(1, array_unique(array_column($calls, 'pathLength')));
		self::assertGreaterThan(4, count(array_unique(array_column($calls, 'heap'))));
	}

	#[Group('slow')]
	public function testSeedRepeatsTheOrder(): void
	{
		$this->writeLoggingSides();
		$order = fn (int $seed): array => array_column($this->loggedCalls("--seed=$seed"), 'side');

		self::assertSame($order(1), $order(1));
		self::assertNotSame($order(1), $order(2));
	}

	public function testGroupsAreComparedWithTheirFirst(): void
	{
		$this->project->write('benchmarks/ABench.php', <<<'PHP'
			<?php
			use Tally\Attribute\{Group, Once, Params};
			class ABench
			{
				#[Group('pair'), Params(n: [1, 2])] function benchFirst($n) { for ($i = 0; $i < 1000; $i++); }
				#[Group('pair'), Params(n: [2, 3])] function benchOther($n) { for ($i = 0; $i < 300000; $i++); }
				#[Group('alone'), Params(n: [300000, 1000]), Once] function benchSizes($n) { for ($i = 0; $i < $n; $i++); }
				function benchLoose() {}
			}
			PHP);

		$result = $this->time('--compare-within', '-N15', '--fail-slower=100');

		self::assertExitCode(1, $result);
		$pairs = array_map(
			static fn (array $pair): string => str_replace('ABench::bench', '', "$pair[before] $pair[after] $pair[status]"),
			$result->json()['comparison']['pairs'],
		);
		self::assertSame(['First@n=2 Other@n=2 slower', 'Sizes@n=300000 Sizes@n=1000 faster'], $pairs);
		self::assertStringContainsString('benchOther@n=3 is not compared', implode($result->json()['warnings']));
		self::assertNotNull(self::cases($result)['Loose']['measured']);
	}

	public function testSavedRunIsJudgedOnlyWhereItCanBe(): void
	{
		$this->project->write('benchmarks/ABench.php', self::looping('class ABench { function benchLoop() { %s } }', self::MANY));
		self::assertExitCode(0, $this->project->tally(['time', '--warmup=1', '--calls=1', '--samples=10', '--save=run.json']));
		$saved = json_decode($this->project->read('run.json'), true);
		self::assertSame(range(0, 9), $saved['cases'][0]['samples']['process']);
		self::assertGreaterThan(0, $saved['cases'][0]['referenceNs']);
		$saved['cases'][0]['samples']['realNs'] = range(1000, 1009);
		$compare = function (array $change) use ($saved): array {
			$this->project->write('run.json', json_encode(array_replace_recursive($saved, $change)));
			$result = $this->time('--compare=run.json', '--samples=5', '--fail-slower=10');

			return [$result->exitCode, self::cases($result)['Loop']['status'], $result->json()['passed']];
		};

		self::assertSame([1, 'slower', false], $compare([]));
		self::assertSame([2, 'skipped', false], $compare(['machine' => ['cpu' => 'Another']]));
		self::assertSame([2, 'skipped', false], $compare(['cases' => [['samples' => ['process' => array_fill(0, 10, 0)]]]]));
	}

	#[Group('slow')]
	public function testOnlyFailSlowerFailsASlowerCase(): void
	{
		$this->commit(['tally.php' => '<?php return Tally\Configuration::create()->withBootstrap(__DIR__ . "/work.php");']);
		$this->commit(['work.php' => self::looping('function work() { %s }', self::FEW)]);
		$this->write([
			'work.php' => self::looping('function work() { %s }', self::MANY),
			'benchmarks/ABench.php' => self::benchmark('ABench', ['Work' => 'work();']),
		]);

		foreach ([[0, '--seed=0'], [0, '--fail-slower=100000'], [1, '--fail-slower=5%']] as [$code, $option]) {
			foreach ([['-e', 'work();'], ['--chain=work,noop']] as $case) {
				$result = $this->time('--against=HEAD', '-N15', $option, ...$case);
				self::assertExitCode($code, $result);
				self::assertSame('slower', $result->json()['cases'][0]['status']);
			}
		}
		self::assertExitCode(2, $this->tally(['time', '--against=HEAD', '--verify', '--fail-slower=5']));
	}

	#[Group('slow')]
	public function testCopyHasItsOwnPackagesAndNoStaleCache(): void
	{
		$files = static fn (int $rounds): array => [
			'app/composer.json' => '{}',
			'app/vendor/autoload.php' => self::looping('function package() { %s }', $rounds),
			'app/source.php' => self::looping('function compiled() { %s }', $rounds),
			'app/cache/compiled.php' => self::looping('function compiled() { %s }', self::MANY),
		];
		$benchmark = self::benchmark('ABench', ['Package' => 'package();', 'Compiled' => 'compiled();'])
			. 'require_once is_file($cached = __DIR__ . "/../cache/compiled.php") ? $cached : __DIR__ . "/../source.php";';
		$this->commit($files(self::MANY) + ['.gitignore' => "cache\nvendor\n", 'app/benchmarks/ABench.php' => $benchmark]);
		$this->write($files(self::FEW), $copy = $this->newProject());

		foreach ([$copy->path(), $copy->path('app')] as $path) {
			$result = $this->tally(['time', "--against=$path", '-N15', ...self::BRIEF], [], 'app');
			self::assertVerdicts(['Package' => 'slower', 'Compiled' => 'slower'], $result);
		}
	}

	#[Group('slow')]
	public function testRefWinsOverAFolderOfItsName(): void
	{
		$this->commit(['benchmarks/ABench.php' => self::benchmark('ABench', ['A' => '']), 'a.txt' => ''], 'First');
		$this->write(['main/a.txt' => '', 'old/a.txt' => '', 'other/b.txt' => '']);
		$with = fn (string $name): string => $this->time("--against=$name", '-N5')->json()['comparison']['with'];

		self::assertStringEndsWith(' First)', $with('main'));
		self::assertSame(['./main', 'old'], [$with('./main'), $with('old')]);
		self::assertRefused('is this project itself', $this->time('--against=.'));
		self::assertRefused('is no copy of this project', $this->time('--against=other'));
		self::assertRefused('there is no such directory', $this->time('--against=../absent'));
		self::assertRefused('Git knows no commit "absent"', $this->time('--against=absent'));
		self::assertRefused('has nothing to compare', $this->time('--compare-within'));
	}

	#[Group('slow')]
	public function testLargestGroupIsComparedAndALargerOneRefused(): void
	{
		$compare = function (int $cases): Result {
			$bodies = array_fill_keys(range(1, $cases), '');
			$this->project->write('benchmarks/ABench.php', self::benchmark('ABench', $bodies));

			return $this->tally(['time', '--compare-within', '--verify', '--format=json']);
		};

		self::assertCount(199, $compare(200)->json()['comparison']['pairs']);
		self::assertRefused('the limit is 200', $compare(201));
	}

	#[Group('slow')]
	public function testEachSideHasItsClassHooksAndAnswersForThem(): void
	{
		$source = static fn (string $after): string => <<<PHP
			<?php
			/** @BeforeClassMethods({"up"}) @AfterClassMethods({"down"}) */
			class ABench
			{
				static function up() { touch('fixture'); }
				static function down() { unlink('fixture'); $after }
				function benchA() { is_file('fixture') || throw new Exception('It is gone'); }
			}
			PHP;
		$this->commit(['phpbench.json' => '{"runner.path": "benchmarks"}', 'benchmarks/ABench.php' => $source('')]);
		self::assertSame(5, self::cases($this->time('--against=HEAD', '-N5'))['A']['measured']['samples']);

		$this->write(['benchmarks/ABench.php' => $source('throw new Exception("Left over");')]);
		foreach ([['--save=run.json'], ['--against=HEAD', '-N5']] as $options) {
			$result = $this->tally(['time', ...$options]);
			self::assertExitCode(1, $result);
			self::assertStringContainsString('Left over', $result->stdout);
		}
	}

	public function testWrongOptionsAreRefused(): void
	{
		$refusals = [
			'--fail-slower needs --against' => ['--fail-slower=5'],
			'only one of' => ['--against=HEAD', '--compare-within'],
			'--threshold takes a percentage' => ['--compare-within', '--threshold=nan'],
			'--alpha takes a probability' => ['--compare-within', '--alpha=5'],
			'--seed takes a whole number' => ['--compare-within', '--seed=4294967296'],
			'8 processes need a sample each' => ['--compare-within', '-N4', '--processes=8'],
		];
		foreach ($refusals as $message => $options) {
			self::assertRefused($message, $this->tally(['time', ...$options]));
		}
	}

	/**
	 * @param array<string, string> $expected
	 */
	private static function assertVerdicts(array $expected, Result $result): void
	{
		$statuses = array_map(static fn (array $case): string => $case['status'], self::cases($result));
		self::assertEquals($expected, $statuses, $result->describe());
	}

	private function time(string ...$options): Result
	{
		return $this->tally(['time', ...self::BRIEF, ...$options]);
	}

	/**
	 * Neither side is a repository.
	 */
	private function writeLoggingSides(): void
	{
		$log = var_export($this->project->path('log'), true);
		$this->write([
			'old/side.txt' => 'old',
			'new/side.txt' => 'new',
			'new/benchmarks/ABench.php' => self::benchmark('ABench', ['Log' => <<<PHP
				file_put_contents($log, json_encode([
					'side' => file_get_contents('side.txt'),
					'process' => getmypid(),
					'server' => explode(' ', file_get_contents('/proc/self/stat'))[3],
					'pathLength' => strlen(__FILE__),
					'heap' => intdiv(memory_get_usage(), 4096),
				]) . "\\n", FILE_APPEND);
				PHP]),
		]);
	}

	/**
	 * @return list<array<string, mixed>>
	 */
	private function loggedCalls(string $seed): array
	{
		$this->project->write('log', '');
		$options = ['--against=../old', '--warmup=1', '--calls=1', '--processes=4', '-N8', $seed];
		self::assertExitCode(0, $this->tally(['time', ...$options], [], 'new'));

		return array_map(static fn (string $line): array => json_decode($line, true), file($this->project->path('log')));
	}
}
