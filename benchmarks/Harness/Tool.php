<?php declare(strict_types = 1);

namespace Tally\Benchmarks\Harness;

/**
 * A stock Valgrind tool that Tally is compared with.
 */
enum Tool: string
{
	case Callgrind = 'callgrind';
	case Cachegrind = 'cachegrind';
	case None = 'none';

	private const CACHES = ['--cache-sim=yes', '--I1=32768,8,64', '--D1=32768,8,64', '--LL=8388608,16,64'];

	/**
	 * @return list<string>
	 */
	public function command(string $profile): array
	{
		$output = "--$this->value-out-file=" . str_replace('%', '%%', $profile);

		return ['valgrind', '-q', "--tool=$this->value", ...match ($this) {
			self::Callgrind => [
				'--instr-atstart=no', '--collect-atstart=no', ...self::CACHES,
				'--compress-strings=no', '--combine-dumps=yes', '--dump-line=no', $output,
			],
			self::Cachegrind => [...self::CACHES, $output],
			self::None => [],
		}];
	}

	/**
	 * Adds up the profile's parts, of which only the benchmark's span collects anything.
	 */
	public function instructions(string $profile): int
	{
		$label = $this === self::Callgrind ? 'totals' : 'summary';
		preg_match_all("~^$label: (\\d+)~m", (string) file_get_contents($profile), $matches);

		return array_sum(array_map(intval(...), $matches[1]));
	}
}
