<?php declare(strict_types = 1);

namespace Tally\Benchmarks\Workloads;

use Tally\Attribute\Before;
use Tally\Attribute\DataProvider;
use Tally\Benchmarks\Input\Sizes;
use Tally\Benchmarks\Input\Words;

/**
 * Takes an access log apart with regular expressions, which run as PCRE's generated code.
 */
final class RegexBench
{
	private const ENTRY = '~^(?<host>\d+(?:\.\d+){3}) (?<user>\S+) "(?<method>[A-Z]+) (?<path>\S+)" (?<status>\d{3})~m';

	private string $log = '';

	/**
	 * @return iterable<string, array{int, int}>
	 */
	public static function sizes(): iterable
	{
		return Sizes::of(library: 7, long: 75);
	}

	#[Before]
	public function prepare(int $passes, int $seed): void
	{
		$words = new Words($seed);
		for ($line = 0; $line < 500; $line++) {
			$this->log .= "10.0.{$words->number(0, 255)}.{$words->number(1, 254)} {$words->word()}@{$words->word()}.test"
				. " \"GET /{$words->phrase(3, '/')}?id={$words->number(1, 99_999)}\" {$words->number(200, 504)}"
				. " {$words->phrase(8)}\n";
		}
	}

	#[DataProvider('sizes')]
	public function benchScan(int $passes, int $seed): int
	{
		$found = 0;
		for ($pass = 0; $pass < $passes; $pass++) {
			$found += (int) preg_match_all(self::ENTRY, $this->log, $entries, PREG_SET_ORDER);
			$found += (int) preg_match_all('~\b(\w+)\b(?:\s+\w+){0,3}?\s+\1\b~', $this->log);
			$masked = preg_replace_callback('~[\w.]+@([\w.]+)~', static fn (array $match): string => "*@$match[1]", $this->log);
			$found += count(preg_split('~[/?=\s]+~', (string) $masked) ?: []);
		}

		return $found;
	}
}
