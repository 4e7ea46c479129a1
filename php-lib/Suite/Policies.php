<?php declare(strict_types = 1);

namespace Tally\Suite;

use Tally\Configuration;
use Tally\Exception\InvalidSettingException;
use Tally\Metric;
use Tally\TolerancePolicy;
use Throwable;
use WeakMap;

/**
 * The tolerance policies of the suite. The orchestrator knows them by number.
 *
 * @internal
 */
final class Policies
{
	/** @var list<TolerancePolicy> */
	private array $policies = [];

	/** @var list<string> */
	private array $descriptions = [];

	/** @var array<string, int> by fingerprint and description */
	private array $numbers = [];

	/** @var WeakMap<TolerancePolicy, array<string, int>> by formula, since most benchmarks share one policy */
	private WeakMap $known;

	public function __construct(private readonly Configuration $configuration)
	{
		$this->known = new WeakMap();
	}

	/**
	 * @param TolerancePolicy|null $own that of the benchmark's method or class
	 * @param string|null $formula that of its complexity class
	 */
	public function numberOf(?TolerancePolicy $own, ?string $formula): int
	{
		$policy = $own ?? ($formula === null ? $this->configuration->tolerance() : $this->configuration->growthTolerance());
		$this->known[$policy] ??= [];

		return $this->known[$policy][$formula ?? ''] ??= $this->register($policy, $formula);
	}

	/**
	 * @return list<string>
	 */
	public function descriptions(): array
	{
		return $this->descriptions;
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

	private function register(TolerancePolicy $policy, ?string $formula): int
	{
		$description = ($formula === null ? '' : "instructions grow at most as O($formula) from the smallest data set, ")
			. $policy->describe();
		$key = self::fingerprint($policy) . " $description";
		if (!isset($this->numbers[$key])) {
			$this->numbers[$key] = count($this->policies);
			$this->policies[] = $policy;
			$this->descriptions[] = $description;
		}

		return $this->numbers[$key];
	}

	/**
	 * The same for equal policies. One that holds a closure, say, equals only itself.
	 */
	private static function fingerprint(TolerancePolicy $policy): string
	{
		try {
			return hash('sha256', serialize([$policy::class, get_mangled_object_vars($policy)]));
		} catch (Throwable) {
			return (string) spl_object_id($policy);
		}
	}
}
