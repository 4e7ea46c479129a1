<?php declare(strict_types = 1);

namespace Tally\Suite;

use Tally\Attribute\Group;
use Tally\Attribute\Once;
use Tally\Attribute\Skip;
use Tally\Attribute\Warmup;

/**
 * The attributes of a benchmark and its class that say when and how it is run.
 *
 * @internal
 */
final readonly class Marks
{
	public ?string $skipReason;

	/** Uncounted calls. */
	public int $warmup;

	private ?Once $once;

	/** @var list<string> */
	public array $groups;

	public function __construct(BenchmarkClass $class, Attributes $onMethod)
	{
		$skip = $start = null;
		$groups = [];
		foreach ([$onMethod, ...$class->lineage] as $attributes) {
			if ($attributes->instances === []) {
				continue;
			}
			$skip ??= $attributes->one(Skip::class);
			$start ??= self::startOf($attributes);
			foreach ($attributes->instances as $instance) {
				$groups = $instance instanceof Group ? [...$groups, ...$instance->names] : $groups;
			}
		}
		$this->skipReason = $skip?->reason;
		$this->warmup = $start instanceof Warmup ? $start->calls : 0;
		$this->once = $start instanceof Once ? $start : null;
		$this->groups = array_values(array_unique($groups));
	}

	/**
	 * @return array<string, mixed> a part of the benchmark's details, in which what is null is left out
	 */
	public function export(): array
	{
		$cold = ['cold' => true, 'processPerSample' => true, 'calls' => 1, 'warmup' => 0];

		return [
			'groups' => $this->groups ?: null,
			'skip' => $this->skipReason,
			'pace' => $this->once === null ? null : $cold + ['samples' => $this->once->runs],
		];
	}

	private static function startOf(Attributes $attributes): Once|Warmup|null
	{
		$once = $attributes->one(Once::class);
		$warmup = $attributes->one(Warmup::class);
		if ($once !== null && $warmup !== null) {
			$attributes->refuse('#[Once] and #[Warmup] contradict each other. Keep one.');
		}

		return $once ?? $warmup;
	}
}
