<?php declare(strict_types = 1);

namespace Tally\Tests\Reports;

use DOMDocument;
use DOMXPath;
use League\CommonMark\GithubFlavoredMarkdownConverter;
use Tally\Tests\Support\Project;
use Tally\Tests\Support\Result;
use Tally\Tests\Support\TestCase;

/**
 * Reports come from "tally compare" on results with chosen numbers, so that they are the same on every machine.
 */
abstract class ReportsTestCase extends TestCase
{
	/** @var array<string, mixed>|null a real results file, which lends the chosen numbers its other keys */
	private static ?array $model = null;

	/**
	 * @return array<string, int>
	 */
	final protected static function numbers(int $instructions): array
	{
		return ['instructions' => $instructions, 'cycles' => 100_000, 'memory' => 1024];
	}

	final protected static function xml(string $text): DOMXPath
	{
		$document = new DOMDocument();
		self::assertTrue($document->loadXML($text));

		return new DOMXPath($document);
	}

	/**
	 * HTML in the Markdown is let through, so that a test sees it.
	 */
	final protected static function rendered(string $markdown): DOMXPath
	{
		return self::xml('<body>' . (new GithubFlavoredMarkdownConverter())->convert($markdown) . '</body>');
	}

	/**
	 * @return list<string>
	 */
	final protected static function texts(DOMXPath $document, string $query): array
	{
		return array_column(iterator_to_array($document->query($query)), 'textContent');
	}

	/**
	 * @return list<list<string>>
	 */
	final protected static function rows(string $csv): array
	{
		return array_map(static fn (string $line): array => str_getcsv($line, escape: ''), explode("\n", rtrim($csv)));
	}

	final protected function copy(string $file): void
	{
		$this->project->write("benchmarks/$file", file_get_contents(Project::checkout("tests/fixtures/reports/$file")));
	}

	/**
	 * One case of each status that needs no complexity class.
	 *
	 * @param array<string, array<string, mixed>> $changes other results, by the method's name
	 */
	final protected function keepMixed(array $changes = []): void
	{
		$this->copy('MixedBench.php');
		$cases = $changes + [
			'benchSame' => self::numbers(1000),
			'benchSlower' => self::numbers(1500),
			'benchFaster' => self::numbers(500),
			'benchBroken' => ['cause' => 'It threw.', 'output' => 'Oops'],
			'benchNew' => self::numbers(2000),
		];
		$this->keep(array_combine(preg_filter('~^~', 'App\\\\MixedBench::', array_keys($cases)), $cases));
	}

	final protected function keepPassing(): void
	{
		$this->keepMixed(['benchSlower' => self::numbers(1000), 'benchBroken' => self::numbers(1000)]);
	}

	/**
	 * @param list<string> $names of data sets
	 * @param array<string, mixed> $result of each
	 * @return list<string> their IDs
	 */
	final protected function keepNamed(array $names, array $result): array
	{
		$this->copy('NamesBench.php');
		$this->project->write('benchmarks/names', serialize($names));
		$ids = explode("\n", substr($this->project->tally(['list'])->stdout, 0, -1));
		self::assertCount(count($names), $ids);
		$this->keep(array_fill_keys($ids, $result));

		return $ids;
	}

	/**
	 * @param array<string, array<string, mixed>> $cases by ID
	 */
	final protected function keep(array $cases): void
	{
		if (self::$model === null) {
			$other = $this->newProject();
			$other->write('benchmarks/OneBench.php', '<?php final class OneBench { public function benchOne() {} }');
			self::assertExitCode(0, $other->tally(['run', '--output=.']));
			self::$model = json_decode($other->read('tally-results.json'), true);
		}
		$this->project->write('kept/tally-results.json', json_encode(array_replace(self::$model, ['cases' => $cases])));
	}

	/**
	 * @param array<string, mixed> $changes to what the kept results say of their run
	 */
	final protected function changeRun(array $changes): void
	{
		$results = json_decode($this->project->read('kept/tally-results.json'), true);
		$this->project->write('kept/tally-results.json', json_encode(array_replace_recursive($results, ['run' => $changes])));
	}

	/**
	 * @param list<string> $options
	 * @param array<string, string|null> $env
	 */
	final protected function compare(int $exitCode, array $options = [], array $env = []): Result
	{
		$result = $this->project->tally(['compare', 'kept', ...$options], $env);
		self::assertExitCode($exitCode, $result);

		return $result;
	}

	/**
	 * @return array<string, string>
	 */
	final protected function github(): array
	{
		return [
			'GITHUB_ACTIONS' => 'true',
			'GITHUB_REPOSITORY' => 'owner/repo',
			'GITHUB_RUN_ID' => '123',
			'GITHUB_STEP_SUMMARY' => $this->project->path('summary.md'),
			'GITHUB_WORKSPACE' => $this->project->path(),
		];
	}
}
