<?php declare(strict_types = 1);

namespace Tally\PhpBench;

use ReflectionMethod;
use Tally\Attribute\Warmup;
use Tally\DataSet;
use Tally\Exception\InvalidBenchmarkException;
use Tally\Exception\InvalidSettingException;
use Tally\Process\Channel;
use Tally\Process\UserCode;
use Tally\Suite\Attributes;
use Tally\Suite\BenchmarkClass;
use Tally\Suite\Growth;
use Tally\Suite\Ledger;
use Tally\Suite\Marks;
use Tally\Suite\Policies;
use Tally\Suite\Variation;
use Tally\TolerancePolicy;
use Throwable;

/**
 * One of PHPBench's subjects, as a benchmark of Tally's.
 *
 * @internal
 */
final readonly class Subject
{
	private Attributes $attributes;

	private Marks $marks;

	public function __construct(
		private BenchmarkClass $class,
		private ReflectionMethod $method,
		private Metadata $metadata,
		private Dialect $dialect,
	) {
		$this->attributes = new Attributes($method);
		$this->marks = new Marks($class, $this->attributes);
	}

	/**
	 * @return list<list<mixed>> as Benchmark::export(): one for counting, and one for each variant for timing
	 */
	public function export(Policies $policies, Ledger $ledger): array
	{
		try {
			$this->noteWhatIsIgnored();
			[$number, $policy, $cases, $details] = $this->describe($policies, $ledger);
			$variants = $this->dialect->isForTiming && !isset($details['skip']) ? Pace::variants($this->metadata) : ['' => []];
		} catch (InvalidSettingException $problem) {
			$this->attributes->refuse($problem->getMessage());
		}
		$benchmarks = [];
		foreach ($variants as $variant => $pace) {
			$rename = static fn (array $case): array => [is_string($case[0]) ? $case[0] . $variant : substr($variant, 1)];
			$benchmarks[] = [
				$number,
				$this->method->name,
				$this->method->getStartLine(),
				$policy,
				$variant === '' ? $cases : array_map($rename, $cases),
				array_filter(['plan' => $this->plan($variant, isset($details['skip'])), 'pace' => $pace]) + $details,
			];
		}

		return $benchmarks;
	}

	/**
	 * @return array{int, int, list<list<mixed>>, array<string, mixed>} its number, its policy's, its cases and details
	 */
	private function describe(Policies $policies, Ledger $ledger): array
	{
		$skip = $this->marks->skipReason ?? ($this->metadata->has('Skip') ? "It has PHPBench's Skip." : null);
		$hasProviders = $this->metadata->texts('ParamProviders') !== [];
		$growth = $skip === null ? Growth::of($this->class, $this->method, $this->attributes, null, $hasProviders) : null;
		$policy = $this->attributes->one(TolerancePolicy::class) ?? $this->class->inherited(TolerancePolicy::class);
		[$number, $expectations] = $ledger->open($this->class, $this->attributes, $hasProviders);
		$cases = $sizes = $texts = [];
		$parcels = new Parcels();
		foreach ($skip === null && $hasProviders ? $this->parameterSets() : [] as $name => $parameters) {
			$dataSet = DataSet::named($name, [$parameters]);
			$cases[] = $expectations->take($dataSet);
			$sizes[] = $growth?->sizesIn($dataSet);
			$texts[] = $this->dialect->isForTiming ? Variation::texts($parameters) : [];
			$parcels->add($parameters);
		}
		$cases = $cases ?: [$expectations->take(null)];

		return [$number, $policies->numberOf($policy, $growth?->complexity->formula), $cases, array_filter([
			'declaredIn' => $expectations->isInherited ? $this->method->getFileName() : null,
			'complexity' => $growth?->export(),
			'plainPolicy' => $growth === null ? null : $policies->numberOf($policy, null),
			'sizes' => $growth === null ? null : $sizes,
			'stale' => $skip === null ? $expectations->untaken() : null,
			'skip' => $skip,
			'groups' => array_values(array_unique([...$this->metadata->texts('Groups'), ...$this->marks->groups])),
			'parameters' => Variation::export($texts),
			'values' => $parcels->export(),
			'assertions' => $skip === null ? array_values(array_unique($this->metadata->texts('Assert'))) : null,
		], static fn (mixed $detail): bool => $detail !== null && $detail !== [])];
	}

	/**
	 * @return iterable<string, array<mixed>>
	 */
	private function parameterSets(): iterable
	{
		$providers = $this->metadata->texts('ParamProviders');
		Channel::send('providing', [
			'name' => implode('() or ', $providers) . '()',
			'file' => $this->method->getFileName(),
			'line' => $this->method->getStartLine(),
		]);
		gc_enable();
		try {
			yield from Providers::sets($this->class->reflection->name, $providers, Notes::add(...));
		} catch (Throwable $thrown) {
			['file' => $file, 'line' => $line] = UserCode::locate($thrown);
			$place = $file === null ? '' : " ($file:$line)";

			throw $thrown instanceof InvalidSettingException
				? $thrown
				: new InvalidSettingException('A provider threw ' . UserCode::describe($thrown) . $place);
		} finally {
			gc_disable();
		}
	}

	/**
	 * @return array<string, mixed>
	 */
	private function plan(string $variant, bool $isSkipped): array
	{
		$hooks = fn (string $tag, bool $areStatic): array => $isSkipped ? [] : $this->hooks($tag, $areStatic);
		$withClass = fn (string $name): array => [$this->class->reflection->name, $name];
		$hasOwnWarmup = ($this->attributes->one(Warmup::class) ?? $this->class->inherited(Warmup::class)) !== null;

		return [
			'warmup' => $hasOwnWarmup ? $this->marks->warmup : $this->metadata->counts('Warmup', 0)[0],
			'before' => array_map($withClass, $hooks('BeforeMethods', false)),
			'after' => array_map($withClass, $hooks('AfterMethods', false)),
			'phpbench' => [
				'providers' => $this->metadata->texts('ParamProviders'),
				'variant' => $variant,
				'bootstrapsFirst' => $this->dialect->settings->hasBootstrap,
				'beforeClass' => $hooks('BeforeClassMethods', true),
				'afterClass' => $hooks('AfterClassMethods', true),
			],
		];
	}

	/**
	 * @return list<string>
	 */
	private function hooks(string $tag, bool $areStatic): array
	{
		$class = $this->class->reflection;
		foreach ($this->metadata->texts($tag) as $name) {
			$hook = $class->hasMethod($name) ? $class->getMethod($name) : null;
			$problem = match (true) {
				$hook === null => 'does not exist',
				!$hook->isPublic() => 'must be public',
				$hook->isStatic() !== $areStatic => $areStatic ? 'must be static' : 'must not be static',
				default => null,
			};
			if ($problem !== null) {
				throw InvalidBenchmarkException::at($class, "$tag names $name(), which $problem.");
			}
		}

		return $this->metadata->texts($tag);
	}

	private function noteWhatIsIgnored(): void
	{
		foreach (array_diff($this->metadata->texts('Executor'), ['remote', 'microtime']) as $executor) {
			Notes::add("PHPBench's executor \"$executor\" is not used. Tally calls its subjects as the default one does.");
		}
		if ($this->dialect->isForTiming && $this->metadata->has('Format')) {
			Notes::add("PHPBench's Format is not used. Tally's rows have their own columns.");
		}
		if (!$this->dialect->isForTiming && $this->metadata->has('Assert')) {
			Notes::add("PHPBench's assertions are not checked here. Only \"tally time\" checks them.");
		}
		if ($this->method->isGenerator()) {
			Notes::add("{$this->method->class}::{$this->method->name}() is a generator, so a call runs none of its code.");
		}
	}
}
