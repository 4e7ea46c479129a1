<?php declare(strict_types = 1);

namespace Tally\Tests\History;

use PHPUnit\Framework\Attributes\Group;

#[Group('slow')]
final class ReplayDriftTest extends ReplayTestCase
{
	private const CLASSES = ['Parser', 'Router', 'Printer', 'Flat', 'Tidied'];

	public function testTwoStepsAndACreepAreFoundIn200Commits(): void
	{
		$class = static fn (string $name, int $rounds): array => ["src/$name.php" => self::loopingClass("App\\$name", $rounds)];
		$commits = ['Change 1' => ['.gitignore' => 'vendor', 'composer.json' => '{"autoload": {"psr-4": {"App\\\\": "src/"}}}']];
		foreach (self::CLASSES as $name) {
			$commits['Change 1'] += $class($name, 20000);
		}
		for ($i = 2; $i <= 200; $i++) {
			$commits["Change $i"] = match (true) {
				$i === 57 => $class('Parser', 23000),
				$i === 143 => $class('Router', 21000),
				$i % 10 === 0 => $class('Printer', 20000 + 8 * $i),
				$i % 10 === 1 => ['src/Tidied.php' => self::loopingClass('App\Tidied', 20000) . str_repeat("\n", $i % 7)],
				$i % 2 === 0 => $class('Unused' . $i % 9, $i),
				default => ['README.md' => "Version $i"],
			};
		}
		$this->import($commits);
		$this->shell('composer install -q');
		$bodies = array_map(
			static fn (string $name): string => "App\\$name::run();",
			array_combine(self::CLASSES, self::CLASSES),
		);
		$this->write(['benchmarks/AppBench.php' => self::benchmark('AppBench', $bodies)]);

		$replay = $this->replay('main~199..');
		self::assertExitCode(0, $replay);
		// The first commit and the ten that add a file concern all cases.
		$counts = 11 * 5 + 2 + 20 + 19;
		self::assertSame(['measured' => $counts, 'unchanged' => 1000 - $counts], array_filter($replay->json()['totals']));
		// The last point is that of a plain run, in the project itself.
		$this->commit([], 'Add the benchmarks');
		self::assertExitCode(0, $this->tally(['run']));

		$drift = $this->tally(['history', '--drift', '--format=json']);
		self::assertExitCode(1, $drift);
		$subjects = array_column($replay->json()['commits'], 'title', 'commit');
		$found = [];
		foreach ($drift->json()['drifts'] as $it) {
			foreach ($it['steps'] as $step) {
				$found[] = "{$it['id']} steps at " . explode(' ', $subjects[$step['to']['commit']], 2)[1];
			}
			if ($it['creep'] !== null) {
				$found[] = "{$it['id']} creeps";
			}
		}
		self::assertEqualsCanonicalizing(
			[
				'AppBench::benchParser steps at Change 57',
				'AppBench::benchRouter steps at Change 143',
				'AppBench::benchPrinter creeps',
			],
			array_values(array_unique($found)),
		);
	}

	public function testACaseThatOnlyLoadsAClassGetsTheNumbersOfARun(): void
	{
		$folder = 'home/somebody/code/a-project-with-a-path-that-is-longer-than-that-of-any-temporary-directory';
		$this->write([
			"$folder/.gitignore" => 'vendor',
			"$folder/composer.json" => '{"autoload": {"psr-4": {"App\\\\": "src/"}}}',
			"$folder/src/Tiny.php" => self::loopingClass('App\Tiny', 1),
			"$folder/benchmarks/TinyBench.php" => self::benchmark('TinyBench', ['Tiny' => 'App\Tiny::run();']),
		]);
		$this->shell("cd $folder; git init -q; git add -A; git commit -qm Start");
		foreach (['', '--optimize', '--classmap-authoritative'] as $option) {
			$this->shell("cd $folder; composer dump-autoload -q $option");
			$run = self::cases($this->tally(['run', '--format=json'], folder: $folder))['Tiny']['measured'];
			$replayed = self::column(
				$this->tally(['replay', 'HEAD', '--redo', '--format=json'], folder: $folder),
				'measured',
			)['Start']['Tiny'];
			foreach ($run as $metric => $amount) {
				self::assertEqualsWithDelta($amount, $replayed[$metric], 0.01 * $amount, "$metric $option");
			}
		}
	}
}
