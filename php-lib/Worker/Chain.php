<?php declare(strict_types = 1);

namespace Tally\Worker;

use Closure;
use Fiber;
use LogicException;
use ReflectionFunction;
use ReflectionMethod;

/**
 * The steps of a chain, as the timed loop calls them.
 *
 * @internal
 * @phpstan-type Step array{name: string, method?: string, function?: string}
 */
final class Chain
{
	private const REACT_AWAIT = 'React\Async\await';

	/**
	 * @param non-empty-list<Step> $steps
	 * @return non-empty-list<Closure>
	 */
	public static function bind(array $steps, object $object): array
	{
		return array_map(static function (array $step) use ($object): Closure {
			$function = match (true) {
				isset($step['method']) => new ReflectionMethod($object, $step['method']),
				isset($step['function']) => new ReflectionFunction($step['function']),
				default => new ReflectionFunction(static fn (mixed $value = null): mixed => $value),
			};

			return $function instanceof ReflectionMethod ? $function->getClosure($object) : $function->getClosure();
		}, $steps);
	}

	/**
	 * A step that returns work under way is timed to the end of it.
	 *
	 * @return array{0?: mixed} its value, unless there was nothing to wait for
	 */
	public static function await(object $result): array
	{
		return match (true) {
			$result instanceof Fiber => [self::finish($result)],
			method_exists($result, 'await') => [$result->await()],
			!method_exists($result, 'then') => [],
			method_exists($result, 'wait') => [$result->wait()],
			function_exists(self::REACT_AWAIT) => [(new ReflectionFunction(self::REACT_AWAIT))->invoke($result)],
			default => throw new LogicException('A step returned a promise. To wait for it, Tally needs react/async.'),
		};
	}

	/**
	 * @param Fiber<mixed, mixed, mixed, mixed> $fiber
	 */
	private static function finish(Fiber $fiber): mixed
	{
		while (!$fiber->isTerminated()) {
			$fiber->isStarted() ? $fiber->resume() : $fiber->start();
		}

		return $fiber->getReturn();
	}
}
