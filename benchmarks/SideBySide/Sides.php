<?php declare(strict_types = 1);

namespace Tally\Benchmarks\SideBySide;

use RuntimeException;

/**
 * The ways to time the suite. Each gives the nanoseconds of a call in every iteration, by case.
 */
final readonly class Sides
{
	private const TALLY = __DIR__ . '/../../bin/tally';

	public function __construct(private Suite $suite)
	{
		// A first-use build must not be timed.
		$this->php(self::TALLY, '--version');
	}

	/**
	 * @return array<string, list<float>>
	 */
	public function tally(): array
	{
		$output = $this->php(self::TALLY, 'time', '--format=json');
		/** @var array{cases: list<array{id: string, samples: array{realNs: list<float>}}>} $report */
		$report = json_decode($output, true, flags: JSON_THROW_ON_ERROR);

		return array_map(static fn (array $taken): array => $taken['realNs'], array_column($report['cases'], 'samples', 'id'));
	}

	/**
	 * @return array<string, list<float>>
	 */
	public function phpBench(string $program): array
	{
		$this->php($program, 'run', '--progress=none', '--dump-file=dump.xml');
		$dump = simplexml_load_file("{$this->suite->folder}/dump.xml") ?: throw new RuntimeException('Its dump is no XML.');
		$times = [];
		foreach ($dump->xpath('//benchmark/subject/variant/iteration') ?: [] as $iteration) {
			$id = ltrim(implode('::', $iteration->xpath('ancestor::benchmark/@class | ancestor::subject/@name') ?: []), '\\');
			$times[$id][] = 1000 * (float) $iteration['time-net'] / (float) $iteration['time-revs'];
		}

		return $times;
	}

	/**
	 * PHPBench's recipe and nothing else: a new PHP for each iteration and each list of class hooks.
	 *
	 * @return array<string, list<float>>
	 */
	public function recipe(): array
	{
		$times = [];
		for ($number = 0; $number < Suite::CLASSES; $number++) {
			$class = "Words{$number}Bench";
			$load = "require 'benchmarks/$class.php';";
			$this->php('-r', "$load $class::open();");
			foreach (Suite::SUBJECTS as $name => [$calls]) {
				$loop = static fn (int $count): string => "for (\$i = 0; \$i < $count; \$i++) { \$it->$name(); }";
				$code = "gc_disable(); $load function run(\$it) { \$it->setUp(); {$loop(Suite::WARMUP)} \$start = hrtime(true);"
					. " {$loop($calls)} \$end = hrtime(true); \$it->tearDown(); echo \$end - \$start; } run(new $class());";
				for ($iteration = 0; $iteration < $this->suite->iterations; $iteration++) {
					$times["$class::$name"][] = (float) $this->php('-r', $code) / $calls;
				}
			}
			$this->php('-r', "$load $class::close();");
		}

		return $times;
	}

	private function php(string ...$arguments): string
	{
		$errors = tmpfile() ?: throw new RuntimeException('Cannot create a temporary file.');
		$command = [PHP_BINARY, ...array_values($arguments)];
		$process = proc_open($command, [['null'], ['pipe', 'w'], $errors], $pipes, $this->suite->folder)
			?: throw new RuntimeException('Cannot start PHP.');
		$output = (string) stream_get_contents($pipes[1]);

		return proc_close($process) === 0
			? $output
			: throw new RuntimeException("$arguments[0] failed.\n$output" . stream_get_contents($errors, offset: 0));
	}
}
