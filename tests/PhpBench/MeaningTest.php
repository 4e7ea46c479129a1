<?php declare(strict_types = 1);

namespace Tally\Tests\PhpBench;

use PHPUnit\Framework\Attributes\Group;
use Tally\Benchmarks\SideBySide\Sides;
use Tally\Benchmarks\SideBySide\Suite;

final class MeaningTest extends PhpBenchTestCase
{
	public function testHooksOfParentsClassesAndMethods(): void
	{
		$this->configure();
		$hooks = 'function a() { note("a"); } function b() { note("b"); } function c(array $none) { note("c"); }';
		$this->writeClass('Annotated', <<<PHP
			/** @BeforeMethods({"a"}) */
			abstract class Base { $hooks
				function benchInherited() { note('inherited'); }
			}
			PHP);
		$this->writeClass('Child', <<<'PHP'
			require_once __DIR__ . '/Annotated.php';
			/**
			 * Mail to someone@revs.example.
			 * @BeforeMethods({"b"}, extend=true)
			 */
			class Child extends Base {
				/** @BeforeMethods("c") */
				function benchReplaces() { note('replaces'); }
				/**
				 * @Subject
				 * @BeforeMethods(
				 *     {"c",},
				 *     extend = true
				 * )
				 */
				function extending() { note('extends'); }
			}
			PHP);
		$this->writeClass('Native', <<<PHP
			#[Bench\BeforeMethods('a'), Bench\AfterMethods(['c']), Bench\Revs(2), Bench\Warmup(revs: 1), Bench\Iterations(2)]
			#[Bench\BeforeClassMethods('open'), Bench\AfterClassMethods('close')]
			class Native { $hooks
				static \$isOpen = false;
				static function open() { self::\$isOpen = true; note('open'); }
				static function close() { note('close'); }
				function __construct(\$optional = 1) { note('new'); }
				#[Bench\BeforeMethods('b')]
				function benchAppends() { note(json_encode([self::\$isOpen, gc_enabled(), ob_get_level(), func_num_args()])); }
				#[Bench\Skip]
				function benchSkipped() { note('skipped'); }
			}
			PHP);
		$annotated = ['a', 'b', 'inherited', 'c', 'replaces', 'a', 'b', 'c', 'extends'];
		$call = '[false,false,1,0]';

		$timed = $this->project->tally(['time', '--format=json']);
		self::assertExitCode(0, $timed);
		$iteration = ['new', 'a', 'b', $call, $call, $call, 'c'];
		self::assertSame([...$annotated, 'open', ...$iteration, ...$iteration, 'close'], $this->takeLog());
		self::assertSame('skipped', self::cases($timed)['Native::benchSkipped']['status']);

		self::assertExitCode(0, $this->project->tally(['run', 'perf/Native.php']));
		$count = ['new', 'a', 'b', $call, $call, 'c'];
		self::assertSame(['open', ...$count, ...$count, 'close'], $this->takeLog());
	}

	public function testProvidersAndVariants(): void
	{
		$this->configure();
		$this->writeClass('Sets', <<<'PHP'
			function colours() { return [['colour' => 'red'], ['colour' => 'blue', 'size' => 9]]; }
			class Sets {
				function sizes() { note('provider'); yield 'small' => ['size' => 1]; yield 'large' => ['size' => 2]; }
				static function closures() { yield 'one' => [fn () => 'closure']; }
				#[Bench\ParamProviders(['sizes', 'colours']), Bench\Groups(['crossed'])]
				function benchCrossed(array $set) { note("$set[size] $set[colour]"); }
				/**
				 * @Revs({1, 2})
				 * @ParamProviders({"closures"})
				 * @OutputTimeUnit("seconds", precision=0)
				 */
				function benchVariants(array $set) { note($set[0]()); }
				/** @Iterations({1, 3}) @OutputMode("throughput") */
				function benchPlain() { usleep(10); }
			}
			PHP);
		$crossed = preg_filter('~^~', 'Sets::benchCrossed@', ['small,0', 'large,0', 'small,1', 'large,1']);
		self::assertSame([...$crossed, 'Sets::benchVariants@one', 'Sets::benchPlain'], $this->ids());
		self::assertSame($crossed, $this->ids('--group=crossed'));
		$this->takeLog();

		$timed = $this->project->tally(['time', '--format=json']);
		self::assertExitCode(0, $timed);
		$variants = ['Variants@one,revs=1', 'Variants@one,revs=2', 'Plain@iterations=1', 'Plain@iterations=3'];
		self::assertSame([...$crossed, ...preg_filter('~^~', 'Sets::bench', $variants)], array_keys(self::cases($timed)));
		self::assertSame(['provider', '1 red', '2 red', '9 blue', '9 blue', 'closure', 'closure', 'closure'], $this->takeLog());
		self::assertCount(3, self::cases($timed)['Sets::benchPlain@iterations=3']['samples']['realNs']);
		self::assertMatchesRegularExpression('~revs=2 .* 0 s\b.*iterations=1 .* 0\.\d{3} ops/us~s', $timed->stderr);
	}

	public function testFailingClassHooksAndTimeouts(): void
	{
		$this->configure();
		$broken = 'static function broken() { throw new Exception("no database"); } function benchOne() {}';
		$this->writeClass('A', "#[Bench\BeforeClassMethods('broken')] class A { $broken function benchTwo() {} }");
		$this->writeClass('B', "#[Bench\AfterClassMethods('broken')] class B { $broken #[Bench\Skip] function benchNo() {} }");
		foreach (['run', 'time'] as $command) {
			$result = $this->project->tally([$command, '--format=json']);
			self::assertExitCode(1, $result);
			$causes = array_column(self::cases($result), 'cause');
			self::assertCount(2, preg_grep('~^The BeforeClassMethods .*no database~', $causes));
			self::assertCount(1, preg_grep('~^The AfterClassMethods .*no database~', $causes));
			self::assertSame('skipped', self::cases($result)['B::benchNo']['status']);
		}
		$this->writeClass('C', 'class C { #[Bench\Timeout(0.05)] function benchEndless() { sleep(60); } }');
		self::assertStringContainsString('time limit of 0.05 s', $this->project->tally(['time', 'perf/C.php'])->stdout);
	}

	public function testMistakesAreNamed(): void
	{
		$this->configure();
		$mistakes = [
			'/** @Revs(many) */' => '@Revs: There is no constant many.',
			'/** @Groups({"a" "b"}) */' => '@Groups: Expected a comma or "}", at: "b"',
			'#[Bench\Revs(0)]' => '#[Revs]: It takes a whole number from 1, not 0.',
			'#[Bench\Rev(1)]' => '#[Rev]: PHPBench has no such attribute. Did you mean',
			'#[Bench\BeforeMethods("absent")]' => 'BeforeMethods names absent(), which does not exist.',
			'#[Bench\ParamProviders("pi")]' => 'The provider pi() returned float, not an iterable.',
			'function a() { return ["x" => [], "x,x" => []]; } #[Bench\ParamProviders(["a", "a"])]' => 'are named "x,x,x".',
		];
		foreach (array_keys($mistakes) as $number => $tag) {
			$this->writeClass("M$number", "class M$number { $tag function benchIt() {} }");
		}
		$result = $this->project->tally(['list']);
		self::assertExitCode(2, $result);
		foreach ($mistakes as $message) {
			self::assertStringContainsString($message, $result->stderr);
		}
	}

	public function testAResourceReachesTheSubject(): void
	{
		$this->configure();
		$this->writeClass('Stream', <<<'PHP'
			class Stream {
				function streams() { yield ['in' => [fopen('php://memory', 'r')]]; }
				#[Bench\ParamProviders('streams')]
				function benchIt(array $set) { note(gettype($set['in'][0])); }
			}
			PHP);
		self::assertExitCode(0, $this->project->tally(['time']));
		self::assertSame(['resource'], $this->takeLog());
	}

	#[Group('slow')]
	public function testInRoundsEachClassAnswersForItsOwnHooks(): void
	{
		$this->configure(['runner.iterations' => 4]);
		$class = static fn (string $name, string $close): string => "#[Bench\Groups(['all']), Bench\AfterClassMethods('close')]"
			. " class $name { static function close() { $close } function benchIt() {} }";
		$this->writeClass('A', $class('A', ''));
		$this->writeClass('B', $class('B', 'throw new Exception("Left over");'));
		$this->writeClass('C', $class('C', ''));
		foreach ([1, 2, 3] as $seed) {
			$rounds = ['--compare-within', '-N4', '--processes=2', "--seed=$seed"];
			$result = $this->project->tally(['time', ...$rounds, '--format=json']);
			self::assertExitCode(1, $result);
			$causes = array_filter(array_column(self::cases($result), 'cause', 'id'));
			self::assertSame(['B::benchIt'], array_keys($causes));
			self::assertMatchesRegularExpression('~^The AfterClassMethods .*Left over~', $causes['B::benchIt']);
		}
	}

	public function testServingFailsWithTheLastClassHook(): void
	{
		$this->configure([]);
		$this->writeClass('A', '#[Bench\AfterClassMethods("close")] class A {'
			. ' static function close() { throw new Exception("Left over"); } function benchOne() {} }');
		$this->project->write('requests', '{"command": "prepare", "case": 0}' . "\n" . '{"command": "sample", "case": 0}');

		$tally = [PHP_BINARY, $this->project::checkout('bin/tally'), 'time', '--serve'];
		$result = $this->project->run(['sh', '-c', '"$@" <requests', 'sh', ...$tally]);

		self::assertExitCode(1, $result);
		self::assertStringContainsString('Left over', $result->stderr);
	}

	public function testASkippedSubjectDoesNotRepeatTheClassHooks(): void
	{
		$this->configure([]);
		$this->writeClass('A', '#[Bench\BeforeClassMethods("open")] class A {'
			. ' static function open() { file_put_contents("log", "open ", FILE_APPEND); }'
			. ' function benchOne() {} #[Bench\Skip] function benchTwo() {} function benchThree() {} }');

		self::assertExitCode(0, $this->project->tally(['time', '--processes=2']));
		self::assertSame('open ', $this->project->read('log'));
	}

	#[Group('slow')]
	public function testFiftySubjectsRunAsWithAProcessForEachIteration(): void
	{
		$suite = new Suite($this->project->path(), iterations: 2);
		$sides = new Sides($suite);
		$samples = array_map(count(...), $sides->recipe());
		$log = $suite->takeLog();
		self::assertCount(50, $samples);
		self::assertSame($samples, array_map(count(...), $sides->tally()));
		self::assertSame($log, $suite->takeLog());
	}
}
