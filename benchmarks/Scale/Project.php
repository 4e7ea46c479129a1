<?php declare(strict_types = 1);

namespace Tally\Benchmarks\Scale;

/**
 * A generated suite in a temporary folder, with results in which every case is new or faster.
 */
final readonly class Project
{
	private const EXPECTED = "instructions: '90.00K', cycles: '200.0K', memory: '8.000KiB'";

	private const MEASURED = ['instructions' => 41_900, 'cycles' => 166_200, 'memory' => 832, 'systemCalls' => 0];

	public string $folder;

	private int $casesPerFile;

	public function __construct(private Shape $shape, private int $cases, private bool $hasNumbers)
	{
		$this->casesPerFile = $shape->casesPerFile($cases);
		$this->folder = sys_get_temp_dir() . '/tally-scale-' . bin2hex(random_bytes(8));
		mkdir("$this->folder/benchmarks", recursive: true);
		$this->writeResults();
	}

	/**
	 * Writes the suite as it is before accept.
	 */
	public function reset(): void
	{
		if (is_file("$this->folder/tally.lock")) {
			unlink("$this->folder/tally.lock");
		}
		foreach ($this->classes() as $class) {
			file_put_contents("$this->folder/benchmarks/$class.php", $this->code($class));
		}
	}

	public function remove(): void
	{
		exec('rm -r ' . escapeshellarg($this->folder));
	}

	/**
	 * @return list<string>
	 */
	private function classes(): array
	{
		$files = range(1, intdiv($this->cases, $this->casesPerFile));

		return array_map(static fn (int $file): string => "File{$file}Bench", $files);
	}

	private function writeResults(): void
	{
		$cases = [];
		foreach ($this->classes() as $class) {
			foreach (range(1, $this->casesPerFile) as $case) {
				$name = $this->shape->hasProvider() ? "benchSum@size-$case" : "benchSum$case";
				$cases["App\\$class::$name"] = self::MEASURED;
			}
		}
		$metrics = ['instructions', 'cycles', 'memory'];
		$run = ['on' => 'default', 'metrics' => $metrics, 'shards' => 1, 'environment' => ['php' => PHP_VERSION]];
		$results = ['format' => 'tally-results', 'version' => 1, 'shard' => 1, 'run' => $run, 'cases' => $cases];
		file_put_contents("$this->folder/results.json", json_encode($results));
	}

	private function code(string $class): string
	{
		$attributes = $this->shape->hasProvider() ? ['DataProvider', 'ExpectedFor'] : ['Expected'];
		$imports = '';
		foreach ($this->hasNumbers ? $attributes : array_slice($attributes, 0, -1) as $attribute) {
			$imports .= "use Tally\\Attribute\\$attribute;\n";
		}
		$body = $this->shape->hasProvider() ? $this->methodWithProvider() : $this->methods();

		return "<?php declare(strict_types = 1);\n\nnamespace App;\n\n$imports\nfinal class $class\n{\n$body}\n";
	}

	private function methods(): string
	{
		$code = '';
		foreach (range(1, $this->casesPerFile) as $case) {
			$code .= ($this->hasNumbers ? "\t#[Expected(" . self::EXPECTED . ")]\n" : '')
				. "\tpublic function benchSum$case(): int\n\t{\n\t\treturn array_sum(range(0, $case));\n\t}\n\n";
		}

		return $code;
	}

	private function methodWithProvider(): string
	{
		$code = "\t#[DataProvider('sizes')]\n";
		foreach ($this->hasNumbers ? range(1, $this->casesPerFile) : [] as $case) {
			$code .= "\t#[ExpectedFor('size-$case', " . self::EXPECTED . ")]\n";
		}

		return $code . <<<PHP
				public function benchSum(int \$size): int
				{
					return array_sum(range(0, \$size));
				}

				public static function sizes(): iterable
				{
					for (\$size = 1; \$size <= $this->casesPerFile; \$size++) {
						yield "size-\$size" => [\$size];
					}
				}

			PHP;
	}
}
