<?php declare(strict_types = 1);

namespace Tally\Benchmarks\Load;

use RuntimeException;
use Tally\Tests\Load\GeneratorProcess;
use Tally\Tests\Support\Project;
use Tally\Tests\Support\Run;

/**
 * "tally load" and wrk on the same server, in turns, so that a change in the machine's speed reaches both.
 *
 * @phpstan-type Phase array{connections: int, rps: float, requests: array{successes: int}}
 * @phpstan-type Route array{levels: non-empty-list<Phase>, steady: Phase, peak: array{kind: string}}
 */
final readonly class Contest
{
	private Project $folder;

	public function __construct(private string $header)
	{
		$this->folder = new Project('tally-contest');
	}

	public function __destruct()
	{
		$this->folder->remove();
	}

	public static function heading(): string
	{
		return sprintf("%-18s %9s %9s %6s %13s  %s\n", 'Requests/s', 'Tally', 'wrk', 'Ratio', 'Of the turns', 'Peak');
	}

	/**
	 * Prints the medians at the last level of the sweep.
	 *
	 * @return float the median of the turns' ratios
	 */
	public function show(string $name, string $url, int $mostConnections, int $turns, int $seconds): float
	{
		$ours = $theirs = $ratios = $kinds = [];
		do {
			$route = self::routeOf($this->complete($this->tally($url, $mostConnections, $seconds)));
			$level = end($route['levels']);
			$ours[] = $level['rps'];
			$theirs[] = $this->wrk($url, $level['connections'], $seconds);
			$ratios[] = end($ours) / end($theirs);
			$kinds[] = $route['peak']['kind'];
		} while (count($ratios) < $turns);
		printf(
			"%-18s %9.1f %9.1f %6.2f %5.2f to %4.2f  %s\n",
			$name,
			self::median($ours),
			self::median($theirs),
			self::median($ratios),
			min($ratios),
			max($ratios),
			implode(', ', array_unique($kinds)),
		);

		return self::median($ratios);
	}

	/**
	 * @return array{int, int} the requests of the steady phase, and the generator's largest resident set in KiB
	 */
	public function weigh(string $url, float $seconds): array
	{
		$run = new Run($this->tally($url, 4, $seconds), $this->folder->path());
		$kilobytes = GeneratorProcess::peakKilobytes($run);

		return [self::routeOf($run->wait()->stdout)['steady']['requests']['successes'], $kilobytes];
	}

	/**
	 * @return list<string>
	 */
	private function tally(string $url, int $mostConnections, float $seconds): array
	{
		return [
			PHP_BINARY, Project::checkout('bin/tally'), 'load', $url, "--header=$this->header", '--http=1.1', '--format=json',
			'--no-history', "--max-connections=$mostConnections", "--phase={$seconds}s",
			...(str_starts_with($url, 'https:') ? ['--insecure'] : []),
		];
	}

	/**
	 * With as many threads as a self-test of Tally has.
	 */
	private function wrk(string $url, int $connections, int $seconds): float
	{
		$threads = max(1, min($connections, intdiv((int) $this->complete(['nproc']), 2)));
		$output = $this->complete(['wrk', "-t$threads", "-c$connections", "-d{$seconds}s", '-H', $this->header, $url]);
		if (preg_match('~Non-2xx|Socket errors~', $output) === 1 || preg_match('~Requests/sec:\s+(\S+)~', $output, $rate) !== 1) {
			throw new RuntimeException("wrk failed.\n$output");
		}

		return (float) $rate[1];
	}

	/**
	 * Unlike the tests' Run, it sleeps meanwhile, and so leaves the CPUs to the contest.
	 *
	 * @param list<string> $command
	 */
	private function complete(array $command): string
	{
		$process = proc_open($command, [['null'], ['pipe', 'w'], ['null']], $pipes, $this->folder->path())
			?: throw new RuntimeException("Cannot start $command[0].");
		$output = (string) stream_get_contents($pipes[1]);

		return proc_close($process) === 0 ? $output : throw new RuntimeException("$command[0] failed.\n$output");
	}

	/**
	 * @return Route
	 */
	private static function routeOf(string $json): array
	{
		/** @var array{routes: list<Route>} $report */
		$report = json_decode($json, true, flags: JSON_THROW_ON_ERROR);

		return $report['routes'][0];
	}

	/**
	 * @param non-empty-list<float> $values an odd number of them
	 */
	private static function median(array $values): float
	{
		sort($values);

		return $values[intdiv(count($values), 2)];
	}
}
