<?php declare(strict_types = 1);

namespace Tally\Benchmarks\Harness;

/**
 * Both sides of one workload. Where the reference ran a sample, its time is scaled up to all cases, and the
 * instructions of both sides are those of the sample.
 */
final readonly class Comparison
{
	public int $cases;
	public int $referenceCases;
	public float $tallySeconds;
	public float $referenceSeconds;
	public float $ratio;
	public int $tallyInstructions;
	public int $referenceInstructions;

	public function __construct(public Workload $workload, Measurement $tally, Measurement $reference)
	{
		$this->cases = count($tally->instructions);
		$this->referenceCases = count($reference->instructions);
		$this->tallySeconds = $tally->seconds;
		$this->referenceSeconds = $reference->seconds * $this->cases / $this->referenceCases;
		$this->ratio = $this->referenceSeconds / $this->tallySeconds;
		$this->tallyInstructions = array_sum(array_intersect_key($tally->instructions, $reference->instructions));
		$this->referenceInstructions = array_sum($reference->instructions);
	}
}
