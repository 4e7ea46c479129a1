<?php declare(strict_types = 1);

namespace Tally\Script;

use Closure;
use RuntimeException;
use ValueError;

/**
 * A script has no extension of Tally's, so the loop is here. The orchestrator says how many calls to make, and works
 * out the result.
 *
 * @internal
 */
final readonly class TimeIt
{
	private const MOST_CALLS = 1_000_000_000;
	private const LOOP_TRIALS = 5;
	private const LOOP_CALLS = 100;

	public function __construct(private Closure $body)
	{
	}

	public function run(?int $times, ?int $warmup, ?string $label): float
	{
		if (($times ?? 1) < 1 || $warmup < 0 || max($times, $warmup) > self::MOST_CALLS) {
			throw new ValueError('timeIt() takes $times from 1 and $warmup from 0, each up to 1,000,000,000.');
		}
		$counts = ($times ?? $warmup) === null ? [] : ['--calls=' . ($times ?? 1), '--warmup=' . ($warmup ?? 0)];
		$command = [PHP_BINARY, dirname(__DIR__, 2) . '/bin/tally', 'time-it', ...$counts];
		$process = proc_open($command, [['pipe', 'r'], ['pipe', 'w']], $pipes)
			?: throw new RuntimeException('timeIt() cannot start Tally.');
		try {
			$result = $this->answerRequests($pipes[1], $pipes[0]);
		} finally {
			proc_close($process);
		}
		echo $label ?? SourceText::of($this->body), ": {$result['line']}\n";

		return $result['medianNs'];
	}

	/**
	 * @param resource $requests
	 * @param resource $answers
	 * @return array{line: string, medianNs: float}
	 */
	private function answerRequests($requests, $answers): array
	{
		while (($line = fgets($requests)) !== false) {
			/** @var array{calls: int}|array{line: string, medianNs: float}|null $request */
			$request = json_decode($line, true);
			if (isset($request['line'])) {
				return $request;
			}
			if (isset($request['calls'])) {
				fwrite($answers, json_encode($this->sample($request['calls']), JSON_THROW_ON_ERROR) . "\n");
			}
		}

		throw new RuntimeException('timeIt() got no result from Tally, which has put the cause on stderr.');
	}

	/**
	 * @return array<string, mixed> what orchestrator/timing/reading.c reads
	 */
	private function sample(int $calls): array
	{
		gc_collect_cycles();
		$loopCalls = min($calls, self::LOOP_CALLS);
		$nothing = static fn () => null;
		$trials = array_map(static fn (): int => self::time($nothing, $loopCalls)[0], range(1, self::LOOP_TRIALS));
		[$time, $memory] = self::time($this->body, $calls);
		$unknown = array_fill_keys(['user', 'system', 'collections', 'collectionTime'], 0);

		return ['steps' => [$time], 'duration' => $time, 'memory' => $memory, 'loop' => $trials, 'loopCalls' => $loopCalls]
			+ $unknown;
	}

	/**
	 * @return array{int, int} the time of all calls, and the peak of memory in the last one
	 */
	private static function time(Closure $body, int $calls): array
	{
		$start = hrtime(true);
		while (--$calls > 0) {
			$body();
		}
		$floor = memory_get_usage();
		memory_reset_peak_usage();
		$body();
		$time = hrtime(true) - $start;
		$peak = memory_get_peak_usage();

		return [(int) $time, max(0, $peak - $floor)];
	}
}
