<?php declare(strict_types = 1);

namespace Tally\Tests\Support;

/**
 * What a finished command left. A death by signal has the shell's exit code, 128 plus the signal.
 */
final readonly class Result
{
	public function __construct(public int $exitCode, public string $stdout, public string $stderr)
	{
	}

	/**
	 * @return array<mixed> the document that is the whole of stdout
	 */
	public function json(): array
	{
		$document = json_decode($this->stdout, true);
		TestCase::assertIsArray($document, "Stdout is not a JSON document.\n" . $this->describe());

		return $document;
	}

	public function describe(): string
	{
		return "Exit code $this->exitCode\n--- stdout\n$this->stdout\n--- stderr\n$this->stderr";
	}
}
