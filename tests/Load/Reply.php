<?php declare(strict_types = 1);

namespace Tally\Tests\Load;

/**
 * A server's answer to one request.
 */
final readonly class Reply
{
	/**
	 * @param array<string, string> $headers by their names in lower case, without the date
	 */
	private function __construct(public int $status, public array $headers, public string $body)
	{
	}

	public static function to(string $url, ?string $token = null, string $method = 'GET'): self
	{
		$stream = fopen($url, 'r', context: stream_context_create(['http' => [
			'method' => $method,
			'header' => $token === null ? [] : ["X-Tally-Token: $token"],
			'ignore_errors' => true,
			'follow_location' => false,
		]]));
		$lines = stream_get_meta_data($stream)['wrapper_data'];
		$headers = [];
		foreach (array_slice($lines, 1) as $line) {
			[$name, $value] = explode(':', $line, 2);
			$headers[strtolower($name)] = trim($value);
		}
		unset($headers['date']);

		return new self((int) explode(' ', $lines[0])[1], $headers, stream_get_contents($stream));
	}

	public function json(): array
	{
		return json_decode($this->body, true, flags: JSON_THROW_ON_ERROR);
	}
}
