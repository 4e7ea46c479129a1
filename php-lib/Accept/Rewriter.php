<?php declare(strict_types = 1);

namespace Tally\Accept;

use Tally\Exception\InvalidBenchmarkException;
use Tally\Expectation\ExpectationException;
use Tally\Process\Channel;
use Tally\Suite\Expectations;
use Tally\Suite\Ledger;

/**
 * Answers one request about rewriting. It writes no file: the orchestrator gets their new texts.
 *
 * @internal
 * @phpstan-type Numbers array{int, string|null, array<string, string>}
 * @phpstan-type Proposal array{benchmark: int, attribute: string, degree: int, loosens: bool}
 */
final class Rewriter
{
	/** @var array<string, list<callable(Draft): mixed>> by file, so that only one file's tokens are in memory at a time */
	private array $steps = [];

	/** @var list<Expectations> */
	private readonly array $benchmarks;

	public function __construct(private readonly Ledger $ledger, private readonly bool $namedArguments)
	{
		$this->benchmarks = $ledger->benchmarks();
	}

	/**
	 * @param list<array{int, string|null}> $cases
	 * @return array{}
	 */
	public function check(array $cases): array
	{
		$withAttributes = [];
		foreach ($cases as [$number, $dataSet]) {
			$benchmark = $this->benchmarks[$number];
			$external = $this->external($benchmark, $dataSet ?? '');
			if ($external === null) {
				$withAttributes[$number] = $benchmark;
			} else {
				$this->steps[$external->file] ??= [];
			}
		}
		foreach ($this->byClassFile($withAttributes) as $file => $inFile) {
			$this->steps[$file][] = fn (Draft $draft) => array_walk($inFile, $this->writerFor($draft)->locate(...));
		}
		$this->takeSteps(finishes: false);

		return [];
	}

	/**
	 * @param list<Numbers> $cases each a benchmark, a data set, and numbers by metric
	 * @param list<int> $stale the benchmarks that have numbers for data sets that no longer exist
	 * @param list<Proposal> $proposals
	 * @return array{presets: list<int>} for each proposal that is followed, its place in the list
	 */
	public function rewrite(array $cases, array $stale, array $proposals): array
	{
		$inAttributes = array_fill_keys($stale, []);
		foreach ($cases as [$number, $dataSet, $numbers]) {
			if (!$this->planExternal($this->benchmarks[$number], $dataSet ?? '', $numbers)) {
				$inAttributes[$number][$dataSet ?? ''] = $numbers;
			}
		}
		foreach ($this->byClassFile($inAttributes) as $file => $inFile) {
			$this->steps[$file][] = function (Draft $draft) use ($inFile): void {
				$writer = $this->writerFor($draft);
				foreach ($inFile as $number => $measured) {
					$writer->write($this->benchmarks[$number], $measured);
				}
			};
		}
		$followed = Presets::choose($proposals, $this->benchmarks);
		foreach ($followed as ['benchmark' => $number, 'attribute' => $attribute, 'degree' => $degree]) {
			$benchmark = $this->benchmarks[$number];
			$this->steps[$benchmark->methodFile][] =
				static fn (Draft $draft) => Presets::replace($draft, $benchmark->method, $attribute, $degree);
		}
		$this->takeSteps(finishes: true);

		return ['presets' => array_keys($followed)];
	}

	/**
	 * @template T
	 * @param array<int, T> $byBenchmark
	 * @return array<string, array<int, T>>
	 */
	private function byClassFile(array $byBenchmark): array
	{
		$byFile = [];
		foreach ($byBenchmark as $number => $value) {
			$byFile[$this->benchmarks[$number]->classFile][$number] = $value;
		}

		return $byFile;
	}

	private function external(Expectations $benchmark, string $dataSet): ?ExternalNumbers
	{
		$external = $benchmark->external($dataSet);
		if ($external?->obstacle !== null) {
			$problem = 'The numbers of ' . self::id($benchmark, $dataSet) . " cannot be rewritten: $external->obstacle";

			throw new InvalidBenchmarkException($problem, $external->file, 0);
		}

		return $external;
	}

	/**
	 * @param array<string, string> $numbers
	 */
	private function planExternal(Expectations $benchmark, string $dataSet, array $numbers): bool
	{
		$external = $this->external($benchmark, $dataSet);
		if ($external !== null) {
			$this->steps[$external->file][] = static fn (Draft $draft) => $draft->edits->add(
				$external->source->edits($draft->layout->code, $benchmark->updated($dataSet, $numbers)),
				self::id($benchmark, $dataSet),
			);
		}

		return $external !== null;
	}

	private static function id(Expectations $benchmark, string $dataSet): string
	{
		return "{$benchmark->class->name}::{$benchmark->method->name}@$dataSet";
	}

	private function writerFor(Draft $draft): NumberWriter
	{
		return new NumberWriter($draft, $this->ledger->on, $this->namedArguments);
	}

	private function takeSteps(bool $finishes): void
	{
		foreach (array_keys($this->steps) as $file) {
			$this->takeStepsIn($file, $finishes);
		}
	}

	private function takeStepsIn(string $file, bool $finishes): void
	{
		try {
			$code = $this->ledger->snapshots->read($file);
			$draft = new Draft($file, $code ?? '');
			foreach ($this->steps[$file] as $step) {
				$step($draft);
			}
			unset($this->steps[$file]);
			if ($finishes) {
				Channel::send('rewritten', ['file' => $file, 'before' => $code, 'after' => $draft->finish()]);
			}
		} catch (ExpectationException $refusal) {
			throw new InvalidBenchmarkException($refusal->getMessage(), $file, 0);
		}
	}
}
