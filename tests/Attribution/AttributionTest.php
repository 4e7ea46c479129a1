<?php declare(strict_types = 1);

namespace Tally\Tests\Attribution;

use PHPUnit\Framework\Attributes\DataProvider;
use PHPUnit\Framework\Attributes\Group;
use Tally\Tests\Running\RunningTestCase;
use Tally\Tests\Support\Project;

final class AttributionTest extends RunningTestCase
{
	private const JIT = "->withIniEntries(['opcache.enable_cli=1', 'opcache.jit=tracing', 'opcache.jit_buffer_size=8M'])";

	/** By case: the calls of some functions, and stacks that must have a cost of their own. */
	private const EXPECTED = [
		'Recursion' => [
			['fibonacci' => 177, 'isEven' => 2, 'isOdd' => 2, 'work' => 1],
			['fibonacci', 'isEven;isOdd;isEven;isOdd;work'],
		],
		'Delegation' => [['descend' => 31, 'inner' => 1, 'work' => 41], ['descend;middle;inner;work', 'descend;work']],
		'Generators' => [['outer' => 1, 'middle' => 1, 'inner' => 1, 'work' => 21], ['outer;middle;inner;work', 'work']],
		'Fibers' => [
			['takeTurns' => 1, 'work' => 5, 'Fiber::suspend' => 5, 'Fiber::resume' => 5],
			['Fiber::start;takeTurns;work', 'Fiber::resume;takeTurns;work'],
		],
		'Exceptions' => [['fail' => 15, 'array_map' => 3, 'work' => 3], ['array_map;fail', 'work']],
		'Magic' => [['Magic::__call' => 2, 'Magic::__callStatic' => 1, 'work' => 103], ['Magic::__call;work']],
		'Runtime' => [
			['(autoloading)' => 1, '(compiling)' => 2, '(garbage collection)' => 1, 'trim' => 7, 'work' => 1],
			['(autoloading)', '(compiling)', '(garbage collection)', 'trim'],
		],
		'Paused' => [['work' => 1, 'fibonacci' => null], ['work']],
		'Hot' => [['work' => 5000], ['work']],
		'Child' => [['exec' => 1], ['(child processes)']],
		'Empty' => [[], []],
	];

	/**
	 * @return iterable<string, array{string, string, bool}>
	 */
	public static function ways(): iterable
	{
		yield 'interpreted' => [PHP_BINARY, '', false];
		yield 'JIT' => [PHP_BINARY, self::JIT, false];
		yield "Valgrind's translator" => [PHP_BINARY, self::JIT, true];
		yield 'PHP 8.5' => [Project::checkout('build/obj/php-8.5/bin/php'), self::JIT, false];
	}

	#[DataProvider('ways')]
	public function testCallsStacksAndTotalsAreRight(string $php, string $settings, bool $isTranslated): void
	{
		if (!is_file($php)) {
			self::markTestSkipped('There is no PHP 8.5. build/install-packages.sh --dev installs it.');
		}
		self::configure(self::fill($this->project, 'attribution'), $settings);
		$this->project->write($isTranslated ? 'translated' : 'copied', '');
		$tally = [$php, Project::checkout('bin/tally')];
		// Another PHP's first command builds its extension, and says so.
		self::assertExitCode(0, $this->project->run([...$tally, '--version']));

		$counts = self::cases($this->project->run([...$tally, 'run', '--format=json']));
		$options = ['--top=all', '--export=folded', '--format=json'];
		$profiles = self::cases($this->project->run([...$tally, 'profile', 'Zoo', ...$options]));

		self::assertCount(count(self::EXPECTED), $profiles);
		foreach (self::EXPECTED as $name => [$calls, $stacks]) {
			$id = "ZooBench::bench$name";
			self::assertAddsUp($counts[$id]['measured'], $profiles[$id]);
			$found = array_column($profiles[$id]['functions'], 'calls', 'name');
			foreach ($calls as $function => $count) {
				self::assertSame($count, $found[$function] ?? null, "$id: $function");
			}
			foreach ($stacks as $stack) {
				self::assertStringContainsString("\n$id;$stack ", "\n" . $this->project->read($profiles[$id]['exports'][0]));
			}
		}
		self::assertLessThan(5000, $profiles['ZooBench::benchPaused']['total']['instructions']);
		$this->assertClosuresAreApart($profiles['ZooBench::benchMagic']);
		$this->assertRecursionCountsOnce($profiles['ZooBench::benchRecursion']);
		$hot = array_column($profiles['ZooBench::benchHot']['functions'], 'name');
		self::assertSame($settings === self::JIT, in_array('(compiling)', $hot, true));
	}

	public function testNativeProfilesNameCFunctions(): void
	{
		self::configure(self::fill($this->project, 'attribution'), '');

		$count = current(self::cases($this->project->tally(['run', '--format=json', '--filter=Runtime'])));
		$profile = current(self::cases($this->project->tally(['profile', 'Runtime', '--native', '--top=all', '--format=json'])));

		self::assertSame($count['measured']['instructions'], $profile['total']['instructions']);
		$functions = array_column($profile['functions'], null, 'name');
		self::assertSame(1, $functions['zend_gc_collect_cycles']['calls']);
		self::assertGreaterThan(11_000 * 50, $functions['zend_gc_collect_cycles']['inclusive']['instructions']);
		self::assertEqualsWithDelta(11_000, $functions['zend_objects_new']['calls'], 10);
		self::assertSame(realpath(PHP_BINARY), $functions['zend_objects_new']['file']);
	}

	#[Group('slow')]
	public function testTenMillionCallsInEverNewStacksFitIntoHalfAGigabyte(): void
	{
		$functions = '';
		for ($i = 0; $i < 50; $i++) {
			$functions .= "function f$i(\$depth) { if (\$depth) { ('f' . mt_rand(0, 49))(\$depth - 1); } }\n";
		}
		$this->project->write('WideBench.php', "<?php $functions
			class WideBench { function benchWide() { for (\$i = 0; \$i < 5000; \$i++) { f0(999); } } }");
		$script = 'passthru($argv[1], $code); fwrite(STDERR, getrusage(1)["ru_maxrss"] . ""); exit($code);';
		$command = escapeshellarg(PHP_BINARY) . ' ' . escapeshellarg(Project::checkout('bin/tally'));

		$result = $this->project->run([PHP_BINARY, '-r', $script, "$command profile Wide --top=all --format=json"]);

		self::assertExitCode(0, $result);
		$calls = array_sum(array_column($result->json()['cases'][0]['functions'], 'calls'));
		self::assertSame(1 + 5000 * 1000 + 5000 * 999, $calls);
		self::assertLessThan(500_000_000 / 1024, (int) $result->stderr);
	}

	/**
	 * @param array<string, int> $measured
	 * @param array<string, mixed> $profile
	 */
	private static function assertAddsUp(array $measured, array $profile): void
	{
		$benchmark = array_column($profile['functions'], 'inclusive', 'name')[$profile['id']];
		foreach (['instructions', 'cycles'] as $metric) {
			$sum = array_sum(array_column(array_column($profile['functions'], 'self'), $metric));
			self::assertSame([$sum, $sum], [$profile['total'][$metric], $benchmark[$metric]], $profile['id']);
			// A child's own start differs from run to run.
			$delta = str_ends_with($profile['id'], 'Child') ? $sum / 100 : 0;
			self::assertEqualsWithDelta($measured[$metric], $sum, $delta, $profile['id']);
		}
	}

	/**
	 * The second takes the memory that the first had.
	 *
	 * @param array<string, mixed> $profile
	 */
	private function assertClosuresAreApart(array $profile): void
	{
		$closures = array_filter($profile['functions'], static fn (array $row): bool => $row['kind'] === 'closure');
		$calls = array_column($closures, 'calls', 'line');
		ksort($calls);

		self::assertSame([66 => 50, 69 => 50], $calls);
		self::assertSame(['ZooBench.php'], array_unique(array_column($closures, 'file')));
	}

	/**
	 * @param array<string, mixed> $profile
	 */
	private function assertRecursionCountsOnce(array $profile): void
	{
		$self = array_map(current(...), array_column($profile['functions'], 'self', 'name'));
		$inclusive = array_map(current(...), array_column($profile['functions'], 'inclusive', 'name'));

		self::assertSame($self['isEven'] + $self['isOdd'] + $inclusive['work'], $inclusive['isEven']);
		self::assertGreaterThan(1000 * 10, $self['work'] + ($self['(compiling)'] ?? 0));
	}
}
