<?php declare(strict_types = 1);

namespace Tally\Process;

use LogicException;
use Tally\Hooks;

/**
 * JSON lines to and from the orchestrator. JSON holds only UTF-8 and PHP's strings hold any bytes,
 * so every string value is percent-encoded.
 *
 * @internal
 */
final class Channel
{
	/** ext/tally_hooks/protocol.h has the same number. */
	private const VERSION = 1;

	/**
	 * @param array<string, mixed> $members
	 */
	public static function send(string $type, array $members = []): void
	{
		$message = ['version' => self::VERSION, 'type' => $type] + self::convert($members, rawurlencode(...));
		Hooks\send(json_encode($message, JSON_THROW_ON_ERROR) . "\n");
	}

	/**
	 * @return array<mixed>|null null when the orchestrator has no more requests
	 */
	public static function receive(): ?array
	{
		$line = Hooks\receive();
		if ($line === null) {
			return null;
		}
		$message = json_decode($line, true, flags: JSON_THROW_ON_ERROR);
		if (!is_array($message) || ($message['version'] ?? null) !== self::VERSION) {
			throw new LogicException("Tally's orchestrator and its PHP files are from different versions.");
		}

		return self::convert($message, rawurldecode(...));
	}

	/**
	 * @param array<mixed> $values
	 * @param callable(string): string $convert
	 * @return array<mixed>
	 */
	private static function convert(array $values, callable $convert): array
	{
		foreach ($values as $key => $value) {
			if (is_string($value)) {
				$values[$key] = $convert($value);
			} elseif (is_array($value)) {
				$values[$key] = self::convert($value, $convert);
			}
		}

		return $values;
	}
}
