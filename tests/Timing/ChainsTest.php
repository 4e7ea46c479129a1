<?php declare(strict_types = 1);

namespace Tally\Tests\Timing;

use PHPUnit\Framework\Attributes\Group;
use PHPUnit\Framework\Attributes\TestWith;
use Tally\Tests\Support\TestCase;

final class ChainsTest extends TestCase
{
	private const STEPS = <<<'PHP'
		<?php
		namespace App;
		function shout(string $text): string { return strtoupper($text); }
		class Pending { function await() { usleep(2000); return 'awaited'; } }
		class Job { public int $ended = 0; function await() { $this->ended++; return $this; } }
		class TextBench {
			private Pending $kept;
			function &byReference() { $this->kept = new Pending(); return $this->kept; }
			function job() { return new Job(); }
			function lazy() { yield 1; }
			private string $text;
			#[\Tally\Attribute\Before] function read() { $this->text = "a\nb"; }
			function bigText() { return $this->text; }
			static function split(string $text) { return explode("\n", $text); }
			function pop(array &$list) { array_pop($list); return $list; }
			function slow($value) { usleep(2000); return $value; }
			function pending() { return new Pending(); }
			function inFiber() { return new \Fiber(function () { \Fiber::suspend(); usleep(2000); return 'resumed'; }); }
			function log($value) { file_put_contents(__DIR__ . '/log', json_encode($value) . "\n", FILE_APPEND); }
			function pair($first, $second) {}
			#[\Tally\Attribute\Params(n: [1, 2])] function benchRepeat(int $n) { return str_repeat('x', $n); }
		}
		PHP;

	public function testEachStepGetsTheResultOfTheOneBefore(): void
	{
		$this->project->write('TextBench.php', self::STEPS);
		$chains = ['bigText, shout, noop, split, pop, slow, log', 'repeat,strlen,log', 'pending,log', 'inFiber,log', 'noop'];

		$options = array_map(static fn (string $chain): string => "--chain=$chain", $chains);
		$result = $this->project->tally(['time', '--verify', '--format=json', ...$options]);

		self::assertExitCode(0, $result);
		self::assertSame("[\"A\"]\n1\n2\n\"awaited\"\n\"resumed\"\n", $this->project->read('log'));
		$cases = array_column($result->json()['cases'], null, 'id');
		$long = $cases['App\TextBench::bigText,shout,noop,split,pop,slow,log'];
		$steps = array_map(static fn (array $step) => $step['medianNs'], array_column($long['steps'], 'measured', 'name'));
		self::assertSame(['bigText', 'shout', 'noop', 'split', 'pop', 'slow', 'log'], array_keys($steps));
		self::assertGreaterThan(2e6, $steps['slow']);
		self::assertEqualsWithDelta($long['measured']['medianNs'], array_sum($steps), 0.01 * array_sum($steps));
		self::assertGreaterThan(2e6, $cases['App\TextBench::pending,log']['steps'][0]['measured']['medianNs']);
		self::assertGreaterThan(2e6, $cases['App\TextBench::inFiber,log']['steps'][0]['measured']['medianNs']);
		self::assertArrayHasKey('App\TextBench::repeat,strlen,log@n=2', $cases);
	}

	public function testEveryCallIsAwaited(): void
	{
		$this->project->write('TextBench.php', self::STEPS);

		$chains = ['--chain=job,get_object_vars,log', '--chain=byReference,log', '--chain=lazy,iterator_to_array,log'];
		$result = $this->project->tally(['time', '--warmup=0', '--calls=2', '--samples=1', ...$chains]);

		self::assertExitCode(0, $result);
		self::assertSame("{\"ended\":1}\n{\"ended\":1}\n\"awaited\"\n\"awaited\"\n[1]\n[1]\n", $this->project->read('log'));
	}

	#[Group('slow')]
	#[TestWith(['lazy,noop', 'lazy() is a generator, so none of its code runs until a later step reads it'])]
	#[TestWith(['bigText,splitt', 'has a public method splitt(), and there is no such function. Did you mean "split"?'])]
	#[TestWith(['split', 'split() needs an argument, so it cannot come first.'])]
	#[TestWith(['bigText,pair', 'pair() needs more than one argument'])]
	#[TestWith(['bigText,,log', 'It takes 1 to 64 steps'])]
	#[TestWith(['bigText,other', 'Its steps are in different classes.'])]
	#[TestWith(['slow', 'Both OtherBench and App\TextBench have these steps.'])]
	public function testMistakes(string $chain, string $message): void
	{
		$this->project->write('TextBench.php', self::STEPS);
		$this->project->write('OtherBench.php', '<?php class OtherBench { function other() {} function slow() {} }');

		$result = $this->project->tally(['time', "--chain=$chain"]);

		self::assertExitCode(2, $result);
		self::assertStringStartsWith("--chain=$chain: ", $result->stderr);
		self::assertStringContainsString($message, $result->stderr);
	}
}
