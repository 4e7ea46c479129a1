<?php declare(strict_types = 1);

namespace Tally\Accept;

use Tally\Expectation\ExpectationException;
use Tally\Expectation\ExpectationSource;
use Tally\Metrics;

/**
 * What a data set's ExpectationSource said when the suite was loaded.
 *
 * @internal
 */
final readonly class ExternalNumbers
{
	public ?Metrics $numbers;

	public string $file;

	/** @var array{file: string, line: int} */
	public array $place;

	/** Why they cannot be rewritten. That does not keep the case from being listed. */
	public ?string $obstacle;

	public function __construct(public ExpectationSource $source, Snapshots $snapshots)
	{
		$this->file = $snapshots->take($source->file());
		$this->numbers = $source->read();
		$place = ['file' => $this->file, 'line' => 1];
		try {
			$location = $source->location();
			$place = ['file' => realpath($location->file) ?: $location->file, 'line' => $location->line];
		} catch (ExpectationException $exception) {
			$obstacle = $exception->getMessage();
		}
		$this->place = $place;
		$this->obstacle = $obstacle ?? null;
	}
}
