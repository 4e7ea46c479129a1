<?php declare(strict_types = 1);

namespace Tally\PhpBench;

use Tally\Process\UserCode;

/**
 * What a worker does for a subject besides measuring it.
 *
 * @internal
 * @phpstan-import-type CaseRequest from \Tally\Worker\Lifecycle
 * @phpstan-type ErrandRequest array{
 *     type: 'errand', errand: 'beforeClass'|'afterClass'|'memory', case: CaseRequest, calls?: int
 * }
 */
final class Errand
{
	/**
	 * @param ErrandRequest $request
	 * @return array<string, int>
	 */
	public static function run(array $request): array
	{
		$case = $request['case'];
		UserCode::seedRandom();
		Iteration::enter($case);
		array_map(UserCode::load(...), [$case['autoload'], $case['bootstrap'], $case['file']]);
		if ($request['errand'] === 'memory') {
			return self::iterate($case, $request['calls'] ?? 1);
		}
		gc_enable();
		foreach ($case['plan']['phpbench'][$request['errand']] ?? [] as $hook) {
			$case['plan']['class']::$hook();
		}

		return [];
	}

	/**
	 * PHPBench's memory is that of the whole process, whose peak a measured call resets.
	 *
	 * @param CaseRequest $case
	 * @return array{peak: int, final: int, real: int}
	 */
	private static function iterate(array $case, int $calls): array
	{
		$plan = $case['plan'];
		$parameters = Iteration::parameters($case);
		$object = new $plan['class']();
		foreach ($plan['before'] as [, $hook]) {
			$object->$hook($parameters);
		}
		for ($call = 0; $call < $calls; $call++) {
			$object->{$plan['method']}(...$parameters === [] ? [] : [$parameters]);
		}
		foreach ($plan['after'] as [, $hook]) {
			$object->$hook($parameters);
		}

		return ['peak' => memory_get_peak_usage(), 'final' => memory_get_usage(), 'real' => memory_get_usage(true)];
	}
}
