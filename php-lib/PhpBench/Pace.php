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

	/**
	 * @return non-empty-array<string, array<string, int|float|bool>> by the end of the case's name, like ",revs=10"
	 */
	public static function variants(Metadata $metadata): array
	{
		$variants = ['' => ['processPerSample' => true] + array_filter([
			'pause' => $metadata->number('Sleep'),
			'timeLimit' => $metadata->number('Timeout'),
			'retryThreshold' => $metadata->number('RetryThreshold'),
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
}
