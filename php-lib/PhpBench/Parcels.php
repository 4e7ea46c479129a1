<?php declare(strict_types = 1);

namespace Tally\PhpBench;

use Throwable;

/**
 * The parameters of a subject's cases, serialised, so that no provider has to run in a measured process.
 *
 * @internal
 */
final class Parcels
{
	/** The orchestrator holds them all. Past this, and for what cannot be serialised, a worker calls the providers. */
	private const BYTE_LIMIT = 8 << 20;

	/** @var list<string|null> */
	private array $parcels = [];

	private int $bytes = 0;

	/**
	 * @param array<mixed> $parameters
	 */
	public function add(array $parameters): void
	{
		try {
			$parcel = $this->bytes > self::BYTE_LIMIT || self::hasResource($parameters) ? null : serialize($parameters);
		} catch (Throwable) {
			$parcel = null;
		}
		$this->bytes += strlen($parcel ?? '');
		$this->parcels[] = $this->bytes > self::BYTE_LIMIT ? null : $parcel;
	}

	/**
	 * @return list<string|null>
	 */
	public function export(): array
	{
		return $this->parcels;
	}

	/**
	 * serialize() would make 0 of it, without a word.
	 *
	 * @param array<mixed> $parameters
	 */
	private static function hasResource(array $parameters): bool
	{
		$found = false;
		array_walk_recursive($parameters, static function (mixed $value) use (&$found): void {
			$found = $found || is_resource($value);
		});

		return $found;
	}
}
