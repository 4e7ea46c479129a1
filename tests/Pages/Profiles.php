<?php declare(strict_types = 1);

namespace Tally\Tests\Pages;

/**
 * A project to profile, and profile files with chosen contents.
 */
final class Profiles
{
	public const DIRECTORY = 'tmp/tally-profiles';

	/** Its path holds the end of a script element, a semicolon and a space. */
	public const HOSTILE_FILE = 'src/</script><img src=x>; 1.php';

	public static function benchmark(int $rounds): string
	{
		$hostile = self::HOSTILE_FILE;

		return <<<PHP
			<?php
			namespace Shop;

			function heavy(): void
			{
				for (\$i = 0; \$i < $rounds; \$i++) {
					md5(str_repeat('x', 1000 + \$i));
				}
			}

			function even(int \$n): bool { return \$n === 0 || odd(\$n - 1); }
			function odd(int \$n): bool { return \$n !== 0 && even(\$n - 1); }

			final class CartBench
			{
				public function benchTotal(): void
				{
					heavy();
					even(60);
					(require __DIR__ . '/../$hostile')();
				}
			}
			PHP;
	}

	/**
	 * @param list<array{?int, string, int}> $stacks the parent, the function's name and the self cost
	 * @return array<string, mixed>
	 */
	public static function file(array $stacks, string $id = 'MadeBench::benchUp'): array
	{
		$inclusive = array_column($stacks, 2);
		foreach (array_reverse($stacks, true) as $index => [$parent]) {
			if ($parent !== null) {
				$inclusive[$parent] += $inclusive[$index];
			}
		}
		$functions = $indexes = $rows = [];
		foreach ($stacks as $index => [$parent, $name, $self]) {
			$at = $indexes[$name] ??= count($indexes);
			$functions[$at] ??= ['function', $name, 0, $at + 1, 0, 0, 0, 0, 0];
			foreach ([4 => 1, $self, 2 * $self, $inclusive[$index], 2 * $inclusive[$index]] as $column => $amount) {
				$functions[$at][$column] += $amount;
			}
			$rows[] = [$parent, $at, 1, $self, 2 * $self];
		}
		$total = array_sum(array_column($stacks, 2));

		return [
			'format' => 'tally-profile', 'id' => $id, 'environment' => ['php' => '8.2.0 NTS'], 'version' => 1,
			'native' => false, 'cutStacks' => false, 'total' => [$total, 2 * $total], 'files' => ['src/made.php'],
			'functions' => $functions, 'stacks' => $rows,
		];
	}
}
