<?php declare(strict_types = 1);

namespace Tally\Suite;

use ReflectionMethod;
use Tally\Attribute\DataProvider;
use Tally\Attribute\Params;
use Tally\DataSet;
use Tally\Exception\InvalidBenchmarkException;
use Tally\Process\Channel;
use Tally\Process\DataSets;
use Tally\Process\UserCode;
use Tally\TolerancePolicy;
use Throwable;

/**
 * One benchmark method of one concrete class.
 *
 * @internal
 */
final readonly class Benchmark
{
	/** Stops a provider that never ends long before it has used up the memory. */
	private const DATA_SET_LIMIT = 100_000;

	/** The orchestrator has the same limits for IDs. Long names would fill the memory before it heard of them. */
	private const NAME_LIMIT = 4096;
	private const NAMES_LIMIT_MIB = 128;

	private Attributes $attributes;

	private Marks $marks;

	private ?Crossing $crossing;

	public ?ReflectionMethod $provider;

	public function __construct(private BenchmarkClass $class, private ReflectionMethod $method)
	{
		$this->attributes = new Attributes($method);
		$this->checkSignature();
		$this->provider = $this->findProvider();
		$this->marks = new Marks($class, $this->attributes);
		$params = $this->attributes->one(Params::class);
		$this->crossing = $params === null ? null : new Crossing($params, $this->attributes, [$method, ...$class->hooks]);
	}

	/**
	 * @return list<mixed> as orchestrator/discover/discovery.c reads it
	 */
	public function export(Policies $policies, Ledger $ledger, Variation $variation): array
	{
		$this->crossing?->replace($variation->lists);
		$runs = $this->marks->skipReason === null;
		$growth = $runs ? Growth::of($this->class, $this->method, $this->attributes, $this->crossing) : null;
		$policy = $this->attributes->one(TolerancePolicy::class) ?? $this->class->inherited(TolerancePolicy::class);
		[$number, $expectations] = $ledger->open($this->class, $this->attributes, ($this->provider ?? $this->crossing) !== null);
		$cases = $sizes = $parameters = [];
		foreach ($runs ? $this->cases($variation) : [null] as $texts => $dataSet) {
			if ($growth !== null && $dataSet !== null) {
				$sizes[] = $growth->sizesIn($dataSet);
			}
			$cases[] = $expectations->take($dataSet);
			$parameters[] = is_array($texts) ? $texts : [];
		}
		$details = array_filter([
			'plan' => $this->plan(),
			'declaredIn' => $expectations->isInherited ? $this->method->getFileName() : null,
			'complexity' => $growth?->export(),
			'plainPolicy' => $growth === null ? null : $policies->numberOf($policy, null),
			'sizes' => $sizes,
			// Numbers are stale only if all the cases that the source declares are known.
			'stale' => $runs && $this->crossing?->isReplaced !== true ? $expectations->untaken() : null,
			'parameters' => Variation::export($parameters),
			'paramsProblem' => $this->crossing?->problem,
		] + $this->marks->export(), static fn (mixed $detail): bool => $detail !== null && $detail !== []);
		$policyNumber = $policies->numberOf($policy, $growth?->complexity->formula);

		return [$number, $this->method->name, $this->method->getStartLine(), $policyNumber, $cases, $details ?: null];
	}

	/**
	 * @return iterable<array<string, string>, DataSet|null> each under the texts of its parameters
	 */
	private function cases(Variation $variation): iterable
	{
		$dataSets = $this->provider === null ? [null] : $this->dataSets($this->provider);
		if ($this->crossing !== null) {
			yield from $this->crossing->cases($dataSets);

			return;
		}
		foreach ($dataSets as $dataSet) {
			$this->checkArguments($dataSet);
			yield $variation->describe($dataSet, $this->method) => $dataSet;
		}
	}

	/**
	 * @return array<string, mixed> where a worker's plan differs from that of the class
	 */
	private function plan(): array
	{
		return array_filter([
			'provider' => $this->provider?->name,
			'warmup' => $this->marks->warmup,
			'params' => $this->crossing?->export(),
		]);
	}

	private function checkSignature(): void
	{
		$problem = match (true) {
			!$this->method->isPublic() => 'A benchmark must be public. If this is a helper, rename it.',
			$this->method->isStatic() => 'A benchmark cannot be static. If this is a helper, rename it.',
			$this->method->isGenerator() => 'A benchmark cannot be a generator: calling one runs none of its code.',
			array_filter($this->attributes->instances, BenchmarkClass::marksHook(...)) !== []
				=> 'A benchmark cannot be a hook too. If this is a hook, rename it.',
			default => null,
		};
		if ($problem !== null) {
			$this->attributes->refuse($problem);
		}
		foreach ([$this->method, ...$this->class->hooks] as $method) {
			foreach ($method->getParameters() as $parameter) {
				if (($type = BenchmarkClass::serviceType($parameter)) !== null) {
					throw InvalidBenchmarkException::at($method, "Take the $type in the constructor, not as \$$parameter->name.");
				}
			}
		}
	}

	private function findProvider(): ?ReflectionMethod
	{
		$name = $this->attributes->one(DataProvider::class)?->method;
		if ($name === null) {
			return null;
		}
		if (!$this->class->reflection->hasMethod($name)) {
			$static = array_column($this->class->reflection->getMethods(ReflectionMethod::IS_STATIC), 'name');
			$this->attributes->refuse(
				"The data provider {$this->class->reflection->name}::$name() does not exist." . Wording::suggest($name, $static),
			);
		}
		$provider = $this->class->reflection->getMethod($name);
		if (!$provider->isPublic() || !$provider->isStatic() || $provider->getNumberOfRequiredParameters() > 0) {
			DataSets::refuse($provider, 'must be public and static, and need no arguments.');
		}

		return $provider;
	}

	/**
	 * @return iterable<DataSet> one at a time, so that their arguments need not fit in memory together
	 */
	private function dataSets(ReflectionMethod $provider): iterable
	{
		Channel::send('providing', [
			'name' => "$provider->class::$provider->name()",
			'file' => $provider->getFileName(),
			'line' => $provider->getStartLine(),
		]);
		$names = [];
		$bytes = 0;
		foreach ($this->provide($provider) as $dataSet) {
			if (strlen($dataSet->name) > self::NAME_LIMIT) {
				DataSets::refuse($provider, 'gave a name longer than the limit of ' . self::NAME_LIMIT . ' bytes for an ID.');
			}
			$bytes += strlen($dataSet->name);
			if ($bytes > self::NAMES_LIMIT_MIB << 20) {
				DataSets::refuse($provider, 'gave names that together pass the limit of ' . self::NAMES_LIMIT_MIB . ' MiB.');
			}
			if (isset($names[$dataSet->name])) {
				$hint = is_numeric($dataSet->name) ? ' Each "yield from" of a list starts at 0 again.' : '';
				DataSets::refuse($provider, "gave the name \"$dataSet->name\" twice.$hint");
			}
			$names[$dataSet->name] = true;
			if (count($names) > self::DATA_SET_LIMIT) {
				DataSets::refuse($provider, 'gave more data sets than the limit of ' . number_format(self::DATA_SET_LIMIT) . '.');
			}
			yield $dataSet;
		}
		if ($names === []) {
			DataSets::refuse($provider, 'gave no data set.');
		}
	}

	/**
	 * @return iterable<DataSet>
	 */
	private function provide(ReflectionMethod $provider): iterable
	{
		gc_enable();
		try {
			yield from DataSets::provide($this->class->reflection->name, $provider->name);
		} catch (InvalidBenchmarkException $mistake) {
			throw $mistake;
		} catch (Throwable $thrown) {
			['file' => $file, 'line' => $line] = UserCode::locate($thrown);
			$place = match ($file) {
				null => '',
				$provider->getFileName() => " (line $line)",
				default => " ($file:$line)",
			};
			DataSets::refuse($provider, 'threw ' . UserCode::describe($thrown) . $place);
		} finally {
			gc_disable();
		}
	}

	private function checkArguments(?DataSet $dataSet): void
	{
		$given = $dataSet === null ? 0 : count(DataSets::arguments($dataSet, $this->method));
		foreach ([$this->method, ...$this->class->hooks] as $method) {
			$needed = $method->getNumberOfRequiredParameters();
			if ($given < $needed) {
				throw InvalidBenchmarkException::at($method, sprintf(
					'It needs %s, but %s.',
					$needed === 1 ? '1 argument' : "$needed arguments",
					$dataSet === null
						? "{$this->method->name}() has no #[DataProvider]"
						: "the data set \"$dataSet->name\" of {$this->method->name}() has $given",
				));
			}
		}
	}
}
