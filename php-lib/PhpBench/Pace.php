<?php declare(strict_types = 1);

namespace Tally\PhpBench;

use Tally\Exception\InvalidSettingException;

/**
 * How a subject is timed.
 *
 * @internal
 */
final class Pace
{
	private const COUNTS = ['Revs' => ['calls', 1], 'Iterations' => ['samples', 1], 'Warmup' => ['warmup', 0]];

	private const VARIANT_LIMIT = 1000;

	/** Each with its sign and its nanoseconds. */
	private const UNITS = [
		'nanoseconds' => ['ns', 1], 'microseconds' => ['us', 1e3], 'milliseconds' => ['ms', 1e6], 'seconds' => ['s', 1e9],
		'minutes' => ['m', 60e9], 'hours' => ['h', 3600e9], 'days' => ['d', 86400e9],
	];

	/**
	 * @return non-empty-array<string, array<string, mixed>> by the end of the case's name, like ",revs=10"
	 */
	public static function variants(Metadata $metadata): array
	{
		$variants = ['' => ['processPerSample' => true] + array_filter([
			'pause' => $metadata->number('Sleep'),
			'timeLimit' => $metadata->number('Timeout'),
			'retryThreshold' => $metadata->number('RetryThreshold'),
			'display' => self::display($metadata),
		])];
		foreach (self::COUNTS as $tag => [$key, $default]) {
			$counts = $metadata->counts($tag, $default);
			if (count($variants) * count($counts) > self::VARIANT_LIMIT) {
				throw new InvalidSettingException('It has more variants than the limit of ' . self::VARIANT_LIMIT . '.');
			}
			$crossed = [];
			foreach ($variants as $name => $pace) {
				foreach ($counts as $count) {
					$crossed[$name . (count($counts) > 1 ? ',' . strtolower($tag) . "=$count" : '')] = $pace + [$key => $count];
				}
			}
			$variants = $crossed;
		}

		return $variants;
	}

	/**
	 * @return array<string, mixed>|null null if Tally's own way to show a time will do
	 */
	private static function display(Metadata $metadata): ?array
	{
		[$unit, $precision] = $metadata->texts('OutputTimeUnit') + ['time', '3'];
		[$mode] = $metadata->texts('OutputMode') + ['time'];
		if ($mode !== 'time' && $mode !== 'throughput') {
			Notes::add("PHPBench's OutputMode \"$mode\" is not known, so times are shown.");
		}
		if ($unit === 'time' && $mode !== 'throughput') {
			return null;
		}
		foreach (self::UNITS as $name => [$sign, $nanoseconds]) {
			if (in_array($unit === 'time' ? 'us' : $unit, [$name, substr($name, 0, -1), $sign], true)) {
				return [
					'unit' => $sign,
					'nanoseconds' => $nanoseconds,
					'precision' => min(9, (int) $precision),
					'throughput' => $mode === 'throughput',
				];
			}
		}
		Notes::add("PHPBench's OutputTimeUnit \"$unit\" is not known, so Tally picks the unit.");

		return null;
	}
}
