<?php declare(strict_types = 1);

namespace Tally\PhpBench;

use Tally\Exception\InvalidSettingException;
use Tally\Process\UserCode;

/**
 * Makes a worker like the process that PHPBench starts for an iteration.
 *
 * @internal
 * @phpstan-import-type CaseRequest from \Tally\Worker\Lifecycle
 * @phpstan-type SubjectPlan array{
 *     providers: list<string>, variant: string, bootstrapsFirst: bool, beforeClass: list<string>, afterClass: list<string>
 * }
 */
final class Iteration
{
	/**
	 * Call it before any of the user's code is loaded.
	 *
	 * @param CaseRequest $case
	 */
	public static function enter(array $case): void
	{
		// Before the user's autoloader, which may know another Tally.
		if (isset($case['dataSet']) && !isset($case['values'])) {
			class_exists(Providers::class);
		}
		gc_disable();
		ob_start();
		// It may need what "require_once" gives only the first time: Composer's loader.
		UserCode::load($case['plan']['phpbench']['bootstrapsFirst'] ?? false ? $case['bootstrap'] : null);
	}

	/**
	 * @param CaseRequest $case
	 * @return array<mixed> what hooks and the subject get as their one argument
	 */
	public static function parameters(array $case): array
	{
		$plan = $case['plan']['phpbench'] ?? null;
		if (isset($case['values'])) {
			return (array) unserialize($case['values']);
		}
		if ($plan === null || $plan['providers'] === []) {
			return [];
		}
		foreach (Providers::sets($case['plan']['class'], $plan['providers']) as $name => $parameters) {
			if ($name . $plan['variant'] === $case['dataSet']) {
				return $parameters;
			}
		}

		throw new InvalidSettingException("On their second call, the providers gave no set \"{$case['dataSet']}\".");
	}
}
