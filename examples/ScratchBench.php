<?php declare(strict_types = 1);

namespace Tally\Examples;

use Tally\Attribute\Before;
use Tally\ScratchDirectory;

/**
 * A case has a directory of its own, which Tally removes afterwards.
 */
final readonly class ScratchBench
{
	private string $file;

	public function __construct(ScratchDirectory $scratch)
	{
		$this->file = $scratch->path() . '/settings.ini';
	}

	#[Before]
	public function writeSettings(): void
	{
		file_put_contents($this->file, array_map(static fn (int $key): string => "key$key = on\n", range(1, 200)));
	}

	public function benchParse(): mixed
	{
		return parse_ini_file($this->file);
	}
}
