<?php declare(strict_types = 1);

namespace Tally\Process;

use LogicException;
use Tally\Hooks;

/**
 * JSON lines to and from the orchestrator. JSON holds only UTF-8 and PHP's strings hold any bytes,
 * so in every string value "%", NUL and the bytes above ASCII are percent-encoded.
 *
 * @internal
 */
final class Channel
{
	/** ext/tally_hooks/protocol.h has the same number. */
	private const VERSION = 1;

	private static string $postponed = '';

	/**
	 * @param array<string, mixed> $members
	 */
	public static function send(string $type, array $members = []): void
	{
		self::postpone($type, $members);
		Hooks\send(self::$postponed);
		self::$postponed = '';
	}

	/**
	 * The message leaves with the next one that is sent, which saves waking the orchestrator for it.
	 *
	 * @param array<string, mixed> $members
	 */
	public static function postpone(string $type, array $members): void
	{
		$message = ['version' => self::VERSION, 'type' => $type] + $members;
		$line = json_encode($message, JSON_UNESCAPED_SLASHES);
		// Few messages have such a byte, and one search costs far less than a visit to each string.
		if ($line === false || str_contains($line, '%') || str_contains($line, '\u')) {
			$line = json_encode(self::convert($message, self::encode(...)), JSON_UNESCAPED_SLASHES | JSON_THROW_ON_ERROR);
		}
		self::$postponed .= "$line\n";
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

		return str_contains($line, '%') ? self::convert($message, rawurldecode(...)) : $message;
	}

	/**
	 * Leaves all other bytes alone, so that a string's spelling does not depend on the rest of its message.
	 */
	private static function encode(string $text): string
	{
		$special = '~[%\0\x80-\xFF]++~';

		return (string) preg_replace_callback($special, static fn (array $run): string => rawurlencode($run[0]), $text);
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
