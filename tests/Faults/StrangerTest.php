<?php declare(strict_types = 1);

namespace Tally\Tests\Faults;

/**
 * A results directory from someone else's pull request.
 */
final class StrangerTest extends FaultsTestCase
{
	private const RESULTS = 'out/tally-results.json';

	private const TRAP = '<?php touch("sprung"); class TrapBench { function benchIt() {} }';

	private static ?string $genuine = null;

	protected function setUp(): void
	{
		parent::setUp();
		if (self::$genuine === null) {
			$this->tally(0, 'run --output=out');
			self::$genuine = $this->project->read(self::RESULTS);
		}
		$this->project->write(self::RESULTS, self::$genuine);
		$this->project->write('elsewhere/TrapBench.php', self::TRAP);
	}

	protected function assertPostConditions(): void
	{
		parent::assertPostConditions();
		self::assertFileDoesNotExist($this->project->path('sprung'));
		self::assertSame(['.', '..', 'TrapBench.php'], scandir($this->project->path('elsewhere')));
		self::assertSame(self::TRAP, $this->project->read('elsewhere/TrapBench.php'));
	}

	public function testLinksPipesDevicesAndCodeAreNotOpened(): void
	{
		$this->project->write('out/tally.php', self::TRAP)->write('out/TrapBench.php', self::TRAP);
		$this->project->write('out/vendor/autoload.php', self::TRAP);
		posix_mkfifo($this->project->path('out/tally-results_1-of-2.json'), 0600);
		symlink('/dev/zero', $this->project->path('out/tally-results_2-of-2.json'));
		symlink('.', $this->project->path('out/loop'));
		symlink('/', $this->project->path('out/root'));
		// Like /dev/zero. Only root can make it.
		posix_mknod($this->project->path('out/tally-results.zero.json'), POSIX_S_IFCHR | 0600, 1, 5);

		$this->tally(0, 'compare out');
		$this->tally(0, 'accept out');

		rename($this->project->path(self::RESULTS), $this->project->path('moved.json'));
		symlink('../moved.json', $this->project->path(self::RESULTS));
		self::assertStringContainsString('There are no results', $this->tally(2, 'compare out')->stderr);
	}

	public function testResultsAmongTheBenchmarksLeadTheSearchNowhere(): void
	{
		rename($this->project->path('out'), $this->project->path('benchmarks/out'));
		symlink('../../elsewhere', $this->project->path('benchmarks/out/directory'));
		symlink('../../elsewhere/TrapBench.php', $this->project->path('benchmarks/out/TrapBench.php'));

		$this->tally(0, 'accept benchmarks/out');

		$this->project->write('benchmarks/out/OtherBench.php', self::TRAP);
		self::assertStringContainsString('lies among the results', $this->tally(2, 'compare benchmarks/out')->stderr);
	}

	public function testNoReportOrResultIsWrittenThroughTheirLinks(): void
	{
		symlink('../elsewhere/TrapBench.php', $this->project->path('out/file'));
		symlink('../elsewhere/new', $this->project->path('out/dangling'));
		symlink('../elsewhere', $this->project->path('out/directory'));
		posix_mkfifo($this->project->path('out/pipe'), 0600);

		foreach (['file', 'dangling', 'directory/below/report', 'pipe'] as $name) {
			$result = $this->tally(2, "compare out --report=csv:out/$name");
			self::assertStringContainsString('came with the results', $result->stderr);
		}
		$this->tally(0, 'compare out --report=csv:out/plain');

		rename($this->project->path('out/pipe'), $this->project->path(self::RESULTS));
		self::assertStringContainsString('is not a results file', $this->tally(2, 'run --output=out')->stderr);
	}

	public function testRecordedPathsOutsideTheSuiteAreRefused(): void
	{
		symlink('../elsewhere', $this->project->path('out/link'));
		$sources = $this->sources();

		foreach ([$this->project->path('elsewhere'), 'benchmarks/../elsewhere', 'out/link', '..', '/'] as $path) {
			$this->forge(['run' => ['paths' => [$path]]]);
			foreach (['compare', 'accept'] as $command) {
				self::assertStringContainsString('Name the paths after the results', $this->tally(2, "$command out")->stderr);
			}
		}
		self::assertSame($sources, $this->sources());
	}

	public function testTheirTextBecomesNoCode(): void
	{
		$code = "')] class Trap {} touch('sprung'); #[Trap('";
		$sources = $this->sources();
		foreach ([['run' => ['on' => $code]], ['cases' => ['FirstBench::benchIt' => ['instructions' => "1$code"]]]] as $forgery) {
			$this->forge($forgery);
			self::assertStringContainsString('is damaged', $this->tally(2, 'accept out')->stderr);
			self::assertSame($sources, $this->sources());
		}

		$numbers = ['instructions' => 1, 'cycles' => 1, 'memory' => 1, 'file' => 'elsewhere/TrapBench.php'];
		$ids = ["FirstBench::benchIt@$code", '../elsewhere/TrapBench::benchIt', 'TrapBench::benchIt', 'FirstBench::benchIt'];
		$this->forge(['cases' => array_fill_keys($ids, $numbers), 'run' => ['environment' => ['php' => "<?php $code"]]]);
		$this->tally(0, 'accept out');

		$accepted = $this->sources();
		self::assertSame("<?php $code", json_decode(array_pop($accepted), true)['environments']['default']['php']);
		self::assertStringNotContainsString('Trap', implode($accepted));
		$this->tally(0, 'list');
	}

	public function testTheirTextDrivesNoTerminalAndNoWorkflow(): void
	{
		$this->tally(0, 'accept out');
		$text = "\e]0;title\x07\u{9b}2J\r::error::forged\n::error::forged\n  ::error::forged ##[error]forged";
		$env = ['GITHUB_ACTIONS' => 'true', 'GITHUB_STEP_SUMMARY' => 'summary.md'];
		$printed = '';
		$print = function () use (&$printed, $env): void {
			$results = [$this->start('compare out --table', env: $env)->wait(), $this->start('accept out', env: $env)->wait()];
			self::assertStringContainsString('forged', $results[0]->stdout . $results[0]->stderr);
			foreach ($results as $result) {
				self::assertContains($result->exitCode, [0, 1, 2], $result->describe());
				$printed .= "$result->stdout\n$result->stderr\n";
			}
		};

		$forgeries = [
			['cases' => ['FirstBench::benchIt' => ['cause' => $text, 'output' => $text]]],
			['run' => ['environment' => [$text => $text]]],
			['run' => ['paths' => [$text]]],
			['run' => ['filters' => [$text]]],
		];
		foreach ($forgeries as $forgery) {
			$this->forge($forgery);
			$print();
		}
		$this->forge([]);
		$this->project->write("out/$text/tally-results.json", $text);
		$print();

		self::assertDoesNotMatchRegularExpression('~[\x1b\x07\r]|\xc2\x9b|^\s*::error::forged|##\[~m', $printed);
		self::assertDoesNotMatchRegularExpression('~[\x1b\x07]~', $this->project->read('summary.md'));
	}

	/**
	 * @param array<string, mixed> $changes
	 */
	private function forge(array $changes): void
	{
		$this->project->write(self::RESULTS, json_encode(array_replace_recursive(json_decode(self::$genuine, true), $changes)));
	}
}
