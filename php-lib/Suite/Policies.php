<?php declare(strict_types = 1);

namespace Tally\Suite;

use Tally\Configuration;
use Tally\Exception\InvalidSettingException;
use Tally\Metric;
use Tally\TolerancePolicy;

/**
 * The tolerance policies of the suite. The orchestrator knows them by number.
 *
 * @internal
 */
final class Policies
{
	/** @var list<TolerancePolicy> */
	private array $policies;

	public function __construct(Configuration $configuration)
	{
		$this->policies = [$configuration->tolerance()];
	}

	public function defaultNumber(): int
	{
		return 0;
	}

	/**
	 * @return list<string>
	 */
	public function descriptions(): array
	{
		return array_map(static fn (TolerancePolicy $policy): string => $policy->describe(), $this->policies);
	}

	/**
	 * @param array{int, float|null, float|null, float|null} $case a policy's number, and the expected value of each metric
	 * @return list<float>
	 */
	public function allowedDifferences(array $case): array
	{
		$policy = $this->policies[$case[0]];
		$differences = [];
		foreach (Metric::cases() as $index => $metric) {
			$expected = $case[$index + 1] ?? null;
			$difference = $expected === null ? 0.0 : $policy->allowedDifference($metric, $expected);
			if (!is_finite($difference) || $difference < 0) {
				$name = get_debug_type($policy);
				throw new InvalidSettingException("$name::allowedDifference() returned $difference. It must be 0 or more.");
			}
			$differences[] = $difference;
		}

		return $differences;
	}
}
