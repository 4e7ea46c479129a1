<?php declare(strict_types = 1);

namespace Tally\Benchmarks\Harness;

use RuntimeException;
use Tally\Launcher\Files;

/**
 * From a save to its numbers in a watch of all small cases, against a cold run of the one file. They take turns.
 */
final readonly class Watching
{
	private const SAVES = 11;
	private const SOURCE = 'src/words.php';
	private const BENCHMARK = 'benchmarks/Small/SavedBench.php';

	/** Nobody saves again at once, and the watch has work to do after it has shown the numbers. */
	private const PAUSE_MICROSECONDS = 300_000;

	private string $folder;

	public function __construct(private Core $core)
	{
		$this->folder = sys_get_temp_dir() . '/tally-bench-watch-' . getmypid();
	}

	public function run(): void
	{
		echo "\n" . Row::Watch->value . ': ' . Row::Watch->title() . "\n";
		printf("  %-18s %-10s %9s %9s %7s\n", 'Project', 'Saved', 'Watch', 'Cold run', 'Ratio');
		mkdir("$this->folder/src", 0700, true) ?: throw new RuntimeException("Cannot create $this->folder.");
		try {
			Files::copy('.', Files::below('.', ['benchmarks/Small', 'benchmarks/Input']), $this->folder);
			$this->write(self::SOURCE, 0);
			$this->write(self::BENCHMARK, 0);
			$this->watch('without Composer');
			mkdir("$this->folder/vendor");
			$autoloader = var_export(realpath('vendor/autoload.php'), true);
			file_put_contents("$this->folder/vendor/autoload.php", "<?php require $autoloader;");
			$this->watch('with Composer');
		} finally {
			Files::remove($this->folder);
		}
	}

	private function watch(string $title): void
	{
		$command = $this->core->pin([PHP_BINARY, (string) realpath('bin/tally'), 'watch', '--jobs=1', '--format=json']);
		$process = proc_open($command, [['null'], ['pipe', 'w'], ['null']], $pipes, $this->folder)
			?: throw new RuntimeException('Cannot start taskset.');
		try {
			fgets($pipes[1]);
			foreach (['source' => self::SOURCE, 'benchmark' => self::BENCHMARK] as $kind => $file) {
				$times = array_map(fn (int $turn): array => $this->timeSave($file, $turn, $pipes[1]), range(1, self::SAVES));
				[$warm, $cold] = [self::median(array_column($times, 0)), self::median(array_column($times, 1))];
				printf("  %-18s %-10s %6.0f ms %6.0f ms %6.1fx\n", $title, $kind, 1000 * $warm, 1000 * $cold, $cold / $warm);
			}
		} finally {
			proc_terminate($process);
			proc_close($process);
		}
	}

	/**
	 * @param resource $lines
	 * @return array{float, float} the seconds of the watch and of the cold run
	 */
	private function timeSave(string $file, int $turn, $lines): array
	{
		usleep(self::PAUSE_MICROSECONDS);
		$start = hrtime(true);
		$this->write($file, $turn);
		$line = (string) fgets($lines);
		$warm = (hrtime(true) - $start) / 1e9;
		usleep(self::PAUSE_MICROSECONDS);
		$command = [PHP_BINARY, (string) realpath('bin/tally'), 'run', '--jobs=1', '--format=json', self::BENCHMARK];
		[$cold, $report] = $this->core->time($command, $this->folder);
		if (self::numbers($line) !== self::numbers($report)) {
			throw new RuntimeException("The watch and the cold run differ:\n$line$report");
		}

		return [$warm, $cold];
	}

	private function write(string $file, int $turn): void
	{
		$size = 100 + $turn;
		file_put_contents("$this->folder/$file", $file === self::SOURCE
			? "<?php function words(int \$n) { return str_word_count(str_repeat('word ', \$n + $size)); }"
			: "<?php require __DIR__ . '/../../src/words.php'; class SavedBench { function benchWords() { words($size); } }");
	}

	/**
	 * @return array<string, int>
	 */
	private static function numbers(string $json): array
	{
		/** @var array{cases?: list<array{measured: array<string, int>|null}>}|null $report */
		$report = json_decode($json, true);

		return $report['cases'][0]['measured'] ?? throw new RuntimeException("There are no numbers in: $json");
	}

	/**
	 * @param list<float> $values
	 */
	private static function median(array $values): float
	{
		sort($values);

		return $values[intdiv(count($values), 2)];
	}
}
