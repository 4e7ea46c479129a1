<?php declare(strict_types = 1);

namespace Tally\Expectation;

use Tally\Metrics;

/**
 * Keeps the expected numbers of one data set somewhere other than in an attribute. See DataSet::withExpectations().
 */
interface ExpectationSource
{
	/**
	 * @return Metrics|null null for a new case
	 */
	public function read(): ?Metrics;

	/**
	 * The file that keeps the numbers. Accept creates it if it does not exist.
	 */
	public function file(): string;

	/**
	 * Must not touch the file: Tally applies the edits of all its cases together, or shows them as a patch.
	 *
	 * @param string $code what the file holds
	 * @param Metrics $measured the numbers to write, with those of read() for metrics that were not measured
	 * @return list<CodeEdit>
	 */
	public function edits(string $code, Metrics $measured): array;

	/**
	 * Where reports point to.
	 *
	 * @throws ExpectationException if the numbers cannot be rewritten, which stops a run before it counts
	 */
	public function location(): SourceLocation;
}
