<?php declare(strict_types = 1);

namespace Tally;

use SensitiveParameter;
use Tally\Exception\InvalidSettingException;

/**
 * A request that "tally load" makes, for Configuration::withRoutes(). Only that command checks it.
 */
final readonly class Route
{
	/**
	 * @param string $name what results and the history call it
	 * @param string|null $method GET by default, or POST with a body
	 * @param array<string, string|int|null> $headers by their names; null removes one that Tally would send
	 * @param array<int> $statuses those of a success; any from 200 to 299 by default
	 */
	public function __construct(
		private string $name,
		#[SensitiveParameter]
		private string $url,
		private ?string $method = null,
		#[SensitiveParameter]
		private array $headers = [],
		#[SensitiveParameter]
		private ?string $body = null,
		private array $statuses = [],
	) {
	}

	/**
	 * @internal
	 * @return array<string, mixed> what the orchestrator acts on
	 */
	public function export(): array
	{
		return [
			'name' => $this->name,
			'url' => $this->url,
			'method' => $this->method,
			'headers' => array_map($this->header(...), array_keys($this->headers), $this->headers),
			'body' => $this->body,
			'statuses' => array_map($this->status(...), array_values($this->statuses)),
		];
	}

	/**
	 * @return string as --header takes it
	 */
	private function header(string|int $name, #[SensitiveParameter] mixed $value): string
	{
		if (is_int($name) || strpbrk($name, ':;') !== false) {
			throw new InvalidSettingException(
				"The headers of the route \"$this->name\" go by their names, like ['Accept' => 'text/html'].",
			);
		}

		return match (true) {
			$value === null => "$name:",
			is_string($value), is_int($value) => trim((string) $value, " \t") === '' ? "$name;" : "$name: $value",
			default => throw new InvalidSettingException(
				"The header $name of the route \"$this->name\" must be a string, not " . get_debug_type($value) . '.'
				. ($value === false ? ' Is a variable missing from the environment?' : ''),
			),
		};
	}

	private function status(mixed $status): int
	{
		return is_int($status)
			? $status
			: throw new InvalidSettingException("The statuses of the route \"$this->name\" must be integers, like [200, 302].");
	}
}
