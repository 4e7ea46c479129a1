<?php declare(strict_types = 1);

namespace Tally\Tests\Running;

final class LifecycleTest extends RunningTestCase
{
	public function testEachProcessTakesTheStepsInOrder(): void
	{
		self::fill($this->project, 'lifecycle')->write('temporary/kept', '');

		$result = $this->project->tally(['run', '--format=json', '--jobs=1'], ['TMPDIR' => $this->project->path('temporary')]);

		self::assertSame(['new', 'not-measured'], array_column(self::cases($result, 1), 'status'));
		$calls = ['call 1 ab', 'call 2 ab', 'call 3 ab'];
		self::assertSame([
			['bootstrap', 'load', 'provide', 'provide more', 'provide', 'provide more'],
			self::steps(0, $calls),
			self::steps(0, ['throw']),
			self::steps(1, $calls),
		], $this->eventsOfEachProcess());
		self::assertSame(['.', '..', 'kept'], scandir($this->project->path('temporary')));
	}

	/**
	 * @param list<string> $calls
	 * @return list<string>
	 */
	private static function steps(int $scratchFiles, array $calls): array
	{
		$before = ['bootstrap', 'load', 'provide', "construct with $scratchFiles files", 'before a', 'before'];

		return [...$before, ...$calls, 'after ab', 'after'];
	}

	/**
	 * @return list<list<string>>
	 */
	private function eventsOfEachProcess(): array
	{
		$events = [];
		foreach (file($this->project->path('log'), FILE_IGNORE_NEW_LINES) as $line) {
			[$process, $event] = explode(' ', $line, 2);
			$events[$process][] = $event;
		}

		return array_values($events);
	}
}
