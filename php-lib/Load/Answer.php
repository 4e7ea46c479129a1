<?php declare(strict_types = 1);

namespace Tally\Load;

/**
 * What a standard route answers, for an adapter to turn into its framework's response.
 */
final readonly class Answer
{
	/** @var array<string, string> */
	public array $headers;

	private function __construct(public int $status, public string $body, string $type)
	{
		// An answer from a cache would measure the cache, and would reach those who have no token.
		$this->headers = ['Content-Type' => $type, 'Cache-Control' => 'no-store, private', 'Vary' => Routes::HEADER];
	}

	/**
	 * @internal
	 */
	public static function text(string $line, int $status = 200): self
	{
		return new self($status, "$line\n", 'text/plain; charset=utf-8');
	}

	/**
	 * @internal
	 * @param array<string, mixed> $members
	 */
	public static function json(array $members): self
	{
		return new self(200, json_encode($members, JSON_THROW_ON_ERROR | JSON_INVALID_UTF8_SUBSTITUTE), 'application/json');
	}
}
