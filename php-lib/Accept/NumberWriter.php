<?php declare(strict_types = 1);

namespace Tally\Accept;

use Tally\Attribute\Expected;
use Tally\Attribute\ExpectedFor;
use Tally\Exception\InvalidBenchmarkException;
use Tally\Expectation\CodeEdit;
use Tally\Source\Argument;
use Tally\Source\Declaration;
use Tally\Source\Literal;
use Tally\Source\Outline;
use Tally\Suite\Expectations;
use WeakMap;

/**
 * Adds, rewrites and removes the #[Expected] and #[ExpectedFor] attributes of one file.
 *
 * @internal
 */
final class NumberWriter
{
	/** @var WeakMap<Declaration, array<string, array<int|string, WrittenNumbers>>> a class's serves many benchmarks */
	private readonly WeakMap $indexes;

	/** @var list<array{Expectations, array<int|string, array<string, string>>, int, int|null, int}> for readsBack() */
	private array $written = [];

	public function __construct(
		private readonly Draft $draft,
		private readonly ?string $on,
		private readonly bool $namedArguments,
	) {
		$this->indexes = new WeakMap();
	}

	/**
	 * @return array<int|string, WrittenNumbers> by data set
	 */
	public function locate(Expectations $benchmark): array
	{
		return $this->existing($benchmark, ...$this->declarationsOf($benchmark));
	}

	/**
	 * Also removes the numbers of data sets that no longer exist.
	 *
	 * @param array<int|string, array<string, string>> $measured by data set and metric
	 */
	public function write(Expectations $benchmark, array $measured): void
	{
		[$class, $method] = $this->declarationsOf($benchmark);
		$existing = $this->existing($benchmark, $class, $method);
		foreach (array_intersect_key($measured, $existing) as $name => $numbers) {
			$this->update($existing[$name], $numbers);
		}
		if (($new = array_diff_key($measured, $existing)) !== []) {
			$this->add($method ?? $class, $benchmark, $new, $existing);
		}
		$stale = $benchmark->untaken();
		foreach ($stale as $name) {
			$this->draft->remove($existing[$name]->attribute, $existing[$name]->owner);
		}
		if ($this->written === []) {
			$this->draft->promise($this->readsBack(...));
		}
		$count = count($existing + $measured) - count($stale);
		$this->written[] = [$benchmark, $measured, $class->number, $method?->number, $count];
	}

	/**
	 * @return array{Declaration, Declaration|null} the class, and the method unless it is inherited
	 */
	private function declarationsOf(Expectations $benchmark): array
	{
		$method = $benchmark->isInherited ? null : $this->draft->find($benchmark->method);

		return [$this->draft->find($benchmark->class), $method];
	}

	/**
	 * @return array<int|string, WrittenNumbers>
	 */
	private function existing(Expectations $benchmark, Declaration $class, ?Declaration $method): array
	{
		$found = $this->among($class, $method, $benchmark->method->name);
		if (count($found) !== $benchmark->countAttributes()) {
			throw InvalidBenchmarkException::at($benchmark->method, 'Tally cannot find its numbers in the source.');
		}

		return $found;
	}

	/**
	 * Each goes before the attribute of the next data set that has one, so that they keep the provider's order.
	 *
	 * @param array<int|string, array<string, string>> $measured
	 * @param array<int|string, WrittenNumbers> $existing
	 */
	private function add(Declaration $home, Expectations $benchmark, array $measured, array $existing): void
	{
		$offset = $home->head;
		$insertions = [];
		foreach (array_reverse($benchmark->dataSets()) as $name) {
			if (isset($measured[$name])) {
				$insertions[$offset][] = $this->compose($home, $benchmark, $name, $measured[$name]);
			} elseif (isset($existing[$name]) && $existing[$name]->owner === $home) {
				$offset = $existing[$name]->groupStart;
			}
		}
		foreach ($insertions as $offset => $texts) {
			$this->draft->edit($this->draft->layout->insertBefore($offset, array_reverse($texts)));
		}
	}

	/**
	 * @return array<int|string, WrittenNumbers>
	 */
	private function among(Declaration $class, ?Declaration $method, string $methodName): array
	{
		$this->indexes[$class] ??= WrittenNumbers::index($class, $this->on, $this->draft->path);

		return ($method === null ? [] : WrittenNumbers::index($method, $this->on, $this->draft->path)[''] ?? [])
			+ ($this->indexes[$class][$methodName] ?? []);
	}

	/**
	 * @param array<string, string> $numbers
	 */
	private function compose(Declaration $home, Expectations $benchmark, string $dataSet, array $numbers): string
	{
		$named = ['method' => $benchmark->isInherited ? $benchmark->method->name : null, 'on' => $this->on];
		$named = array_filter($named, is_string(...)) + $benchmark->updated($dataSet, $numbers)->toArray();
		$arguments = self::named($named, $this->draft->layout->quote);
		if ($benchmark->hasProvider) {
			$literal = Literal::write($dataSet, $this->draft->layout->quote);
			array_unshift($arguments, $this->namedArguments ? "dataSet: $literal" : $literal);
		}
		$name = $this->draft->nameFor($benchmark->hasProvider ? ExpectedFor::class : Expected::class, $home);

		return "#[$name(" . implode(', ', $arguments) . ')]';
	}

	/**
	 * Touches only the values, so that the attribute keeps its layout and its comments.
	 *
	 * @param array<string, string> $numbers
	 */
	private function update(WrittenNumbers $written, array $numbers): void
	{
		$edits = [];
		foreach (array_intersect_key($numbers, $written->arguments) as $metric => $number) {
			$old = $written->arguments[$metric];
			$quote = $old->literal[0] ?? null;
			$quote = $quote === '"' || $quote === "'" ? $quote : $this->draft->layout->quote;
			$edits[] = $old->replaceValue(Literal::write($number, $quote));
		}
		$missing = self::named(array_diff_key($numbers, $written->arguments), $this->draft->layout->quote);
		if ($missing !== []) {
			$edits[] = $this->draft->layout->addArguments($written->attribute, $missing);
		}
		$unnamed = $this->namedArguments
			? array_filter($written->arguments, static fn (Argument $argument): bool => $argument->name === null)
			: [];
		if (array_keys($unnamed) === ['dataSet']) {
			$edits[] = new CodeEdit($unnamed['dataSet']->start, 0, 'dataSet: ');
		}
		$this->draft->edit(...$edits);
	}

	/**
	 * @param array<string, string> $values
	 * @return list<string>
	 */
	private static function named(array $values, string $quote): array
	{
		$arguments = [];
		foreach ($values as $name => $value) {
			$arguments[] = "$name: " . Literal::write($value, $quote);
		}

		return $arguments;
	}

	/**
	 * Whether each benchmark has the measured numbers in the new text, and as many attributes as it should.
	 */
	private function readsBack(Outline $outline): bool
	{
		foreach ($this->written as [$benchmark, $measured, $class, $method, $count]) {
			$onMethod = $method === null ? null : $outline->declarations[$method];
			$found = $this->among($outline->declarations[$class], $onMethod, $benchmark->method->name);
			foreach ($measured as $name => $numbers) {
				foreach ($numbers as $metric => $number) {
					if (($found[$name] ?? null)?->value($metric) !== $number) {
						return false;
					}
				}
			}
			if (count($found) !== $count) {
				return false;
			}
		}

		return true;
	}
}
