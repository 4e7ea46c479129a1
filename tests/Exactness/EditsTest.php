<?php declare(strict_types = 1);

namespace Tally\Tests\Exactness;

use PHPUnit\Framework\Attributes\DataProvider;
use PHPUnit\Framework\Attributes\Group;
use Tally\Tests\Support\Project;

/**
 * The bounds that docs/counting.md states for changes that are none of the benchmark's own.
 */
#[Group('exactness')]
final class EditsTest extends ExactnessTestCase
{
	#[DataProvider('setUps')]
	public function testUnrelatedChangesMoveLittle(string $php, array $entries): void
	{
		$first = $this->numbers($this->prepare($this->project, $php, $entries), ['VariedBench.php']);

		foreach ([4, 5, 6] as $round) {
			$project = $this->prepare($this->newProject(str_repeat('p', $round * 13 % 90 + 1)), $php, $entries);
			self::editElsewhere($project, $round);
			self::addClassMap($project, [0, 300, 20_000][$round % 3] + $round);

			$numbers = array_intersect_key($this->numbers($project, ['VariedBench.php']), $first);
			self::assertSame(array_keys($first), array_keys($numbers));
			foreach ($numbers as $id => $now) {
				['instructions' => $instructions, 'cycles' => $cycles, 'memory' => $memory] = $first[$id];
				self::assertEqualsWithDelta($instructions, $now['instructions'], max(50, 0.001 * $instructions), $id);
				self::assertEqualsWithDelta($cycles, $now['cycles'], max(1000, 0.02 * $cycles), $id);
				self::assertEqualsWithDelta($memory, $now['memory'], 0.005 * $memory, $id);
			}
		}
	}

	private static function editElsewhere(Project $project, int $round): void
	{
		$methods = '';
		foreach (range(0, $round * 7 % 30) as $number) {
			$methods .= '/** ' . str_repeat('Word. ', $number * $round) . "*/ #[Other(name: 'x$number')]\n"
				. "public function other$number(): array { return ['key$number' => str_repeat('x', $round)]; }\n";
		}
		$project->write('VariedBench.php', strtr($project->read('VariedBench.php'), [
			'// Elsewhere in the file.' => "const TEXT = '" . str_repeat('text', $round * 37) . "'; function helper() {}",
			'// Elsewhere in the class.' => $methods,
			'// Other data sets.' => "yield 'other' => [range(0, $round * 11)];",
		]));
	}

	/**
	 * Shaped like Composer's.
	 */
	private static function addClassMap(Project $project, int $classes): void
	{
		$map = '';
		for ($class = 0; $class < $classes; $class++) {
			$map .= "'Vendor\\\\Class$class' => __DIR__ . '/src/Class$class.php',\n";
		}
		$project->write('vendor/autoload.php', "<?php class Loader { public static \$map = [\n$map]; }\n"
			. 'spl_autoload_register(static fn (string $class) => isset(Loader::$map[$class]) && require Loader::$map[$class]);');
	}
}
