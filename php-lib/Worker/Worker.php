<?php declare(strict_types = 1);

namespace Tally\Worker;

use Tally\DataSet;
use Tally\Exception\InvalidBenchmarkException;
use Tally\Exception\MeterException;
use Tally\Hooks;
use Tally\Meter;
use Tally\PhpBench\Errand;
use Tally\Process\Channel;
use Tally\Process\DataSets;
use Tally\Process\Failure;
use Tally\Process\UserCode;
use Tally\ScratchDirectory;
use Throwable;

/**
 * A fork of a server. It answers one request, and ends.
 *
 * @internal
 * @phpstan-import-type ErrandRequest from Errand
 * @phpstan-import-type CaseRequest from Lifecycle
 */
final class Worker
{
	/**
	 * Compiled once in the server, these cost a worker nothing, and do not depend on what a case does to the autoloaders.
	 */
	public static function preload(): void
	{
		$classes = [
			Channel::class, DataSet::class, DataSets::class, Failure::class, InvalidBenchmarkException::class,
			Lifecycle::class, Meter::class, MeterException::class, ScratchDirectory::class, UserCode::class,
		];
		foreach ($classes as $class) {
			class_exists($class);
		}
	}

	public static function answerRequest(): void
	{
		/** @var array{type: 'describe'}|array{type: 'case'|'time', case: CaseRequest, padding?: list<int>}|ErrandRequest|null $request */
		$request = Channel::receive();
		if ($request === null) {
			return;
		}
		if ($request['type'] === 'describe') {
			Channel::send('description', PhpBuild::describe());

			return;
		}
		// Before the user's autoloader, which may know another Tally. A counting server need not compile it.
		$isTimed = $request['type'] === 'time' && class_exists(Timing::class);
		if (isset($request['padding'])) {
			Timing::padHeap($request['padding']);
		}
		try {
			$result = $request['type'] === 'errand' ? Errand::run($request) : Lifecycle::run($request['case'], $isTimed);
			Channel::send('measured', $result);
		} catch (Throwable $thrown) {
			Hooks\leave_if_forked(255);
			Channel::send('failed', Failure::describe($thrown));
		}
	}
}
