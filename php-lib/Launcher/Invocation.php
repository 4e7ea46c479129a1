<?php declare(strict_types = 1);

namespace Tally\Launcher;

/**
 * The little that the launcher has to know of a command line. The orchestrator parses it.
 *
 * @internal
 */
final readonly class Invocation
{
	private const ONLY_EXPLAINING = ['--help', '-h', '--version', '-V'];

	/** Null if none will run. */
	public ?string $command;

	/**
	 * @param list<string> $arguments
	 */
	public function __construct(array $arguments)
	{
		$words = array_values(array_diff($arguments, ['--']));
		$this->command = array_intersect($words, self::ONLY_EXPLAINING) === [] ? $words[0] ?? null : null;
	}

	public function makesRequests(): bool
	{
		return $this->command === 'load' || $this->command === 'machine';
	}
}
