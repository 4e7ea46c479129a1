<?php declare(strict_types = 1);

namespace Tally\Process;

use Tally\Exception\InvalidBenchmarkException;
use Tally\Exception\InvalidSettingException;
use Tally\Exception\MeterException;
use Tally\Expectation\ExpectationException;
use Throwable;

/**
 * @internal
 */
final class Failure
{
	/**
	 * @return array{message: string, file: string|null, line: int}
	 */
	public static function describe(Throwable $thrown): array
	{
		$explainsItself = $thrown instanceof MeterException
			|| $thrown instanceof InvalidBenchmarkException
			|| $thrown instanceof InvalidSettingException
			|| $thrown instanceof ExpectationException;

		return ['message' => $explainsItself ? $thrown->getMessage() : 'Threw ' . self::describeWithCause($thrown)]
			+ UserCode::locate($thrown);
	}

	private static function describeWithCause(Throwable $thrown): string
	{
		$cause = $thrown;
		while ($cause->getPrevious() !== null) {
			$cause = $cause->getPrevious();
		}

		return UserCode::describe($thrown) . ($cause === $thrown ? '' : "\ncaused by " . UserCode::describe($cause));
	}
}
