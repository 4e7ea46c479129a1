<?php declare(strict_types = 1);

namespace Tally\Benchmarks\Timing;

use RuntimeException;
use Tally\Launcher\Files;

/**
 * A repository with one benchmark, so that no correction for many cases makes verdicts rarer.
 */
final readonly class Subject
{
	private const PIECES = 10;
	private const BENCHMARK = <<<'PHP'
		<?php

		require_once __DIR__ . '/../work.php';

		final class WorkBench
		{
			private array $words;

			public function __construct()
			{
				$this->words = array_map(md5(...), range(1, 40));
			}

			public function benchWork(): void
			{
				work($this->words);
			}
		}
		PHP;

	private string $folder;

	public function __construct(public Work $work)
	{
		$this->folder = sys_get_temp_dir() . '/tally-timing-' . bin2hex(random_bytes(6));
		mkdir("$this->folder/benchmarks", 0700, true);
		file_put_contents("$this->folder/benchmarks/WorkBench.php", self::BENCHMARK);
		file_put_contents("$this->folder/work.php", $work->source(self::PIECES));
		$git = ['git', '-c', 'user.name=Tally', '-c', 'user.email=tally@example.com', '-c', 'commit.gpgSign=false'];
		foreach ([['init', '-q'], ['add', '-A'], ['commit', '-qnm', 'Start']] as $words) {
			$this->execute([...$git, ...$words]);
		}
	}

	public function __destruct()
	{
		Files::remove($this->folder);
	}

	/**
	 * @param bool $isSlower whether today's code does eleven pieces for the commit's ten
	 * @return string the verdict
	 */
	public function compare(bool $isSlower): string
	{
		file_put_contents("$this->folder/work.php", $this->work->source(self::PIECES + (int) $isSlower));
		$tally = [PHP_BINARY, dirname(__DIR__, 2) . '/bin/tally'];
		$json = $this->execute([...$tally, 'time', '--quick', '--against=HEAD', '--format=json']);
		/** @var array{cases: array{array{status: string}}} $report */
		$report = json_decode($json, true, flags: JSON_THROW_ON_ERROR);

		return $report['cases'][0]['status'];
	}

	/**
	 * @param list<string> $command
	 */
	private function execute(array $command): string
	{
		$errors = tmpfile() ?: throw new RuntimeException('Cannot create a temporary file.');
		$process = proc_open($command, [['null'], ['pipe', 'w'], $errors], $pipes, $this->folder)
			?: throw new RuntimeException("Cannot start $command[0].");
		$output = (string) stream_get_contents($pipes[1]);
		if (proc_close($process) !== 0) {
			rewind($errors);

			throw new RuntimeException(implode(' ', $command) . " failed.\n$output" . stream_get_contents($errors));
		}

		return $output;
	}
}
