<?php declare(strict_types = 1);

namespace Tally\Tests\Cli;

use PHPUnit\Framework\Attributes\DataProvider;
use Tally\Tests\Load\LoggingServer;
use Tally\Tests\Support\Project;
use Tally\Tests\Support\TestCase;

/**
 * Runs the examples of each page, in a project that starts with the README's benchmark.
 */
final class ManualTest extends TestCase
{
	/** Commands that install or build. tests/Setup and .ci/run run those. */
	private const RUN_ELSEWHERE = '~^(composer |build/|make |php build/)~';

	/** The only server that an example of a load test may name. A server of the test takes its place. */
	private const SERVER = 'http://localhost:8000';

	private ?LoggingServer $server = null;

	public static function pages(): iterable
	{
		foreach (['README.md', ...glob(Project::checkout('docs/*.md'))] as $page) {
			$page = str_replace(Project::checkout() . '/', '', $page);
			if (self::blocks($page, 'php|sh|json') !== []) {
				yield $page => [$page];
			}
		}
	}

	#[DataProvider('pages')]
	public function testExamples(string $page): void
	{
		$tally = escapeshellarg(PHP_BINARY) . ' ' . escapeshellarg(Project::checkout('bin/tally'));
		$this->project->write('vendor/bin/tally', "#!/bin/sh\nexec $tally \"\$@\"\n");
		chmod($this->project->path('vendor/bin/tally'), 0755);
		self::assertExitCode(0, $this->project->run(['git', 'init', '-qb', 'main']));
		$this->addFile(self::blocks('README.md', 'php')[0]);
		$author = ['-c', 'user.name=Test', '-c', 'user.email=test@example.com', '-c', 'commit.gpgSign=false'];
		self::assertExitCode(0, $this->project->run(['git', ...$author, 'commit', '-q', '--allow-empty', '-m', 'Start']));

		foreach (self::blocks($page, 'sh') as $block) {
			foreach (preg_grep(self::RUN_ELSEWHERE, explode("\n", trim($block)), PREG_GREP_INVERT) as $command) {
				$this->runCommand($command);
			}
			// Each block stands alone, and a lock file would tie the next to this one's --on.
			$this->project->run(['rm', '-f', 'tally.lock']);
		}
		$this->runPhp(self::blocks($page, 'php'));
		foreach (self::blocks($page, 'json') as $block) {
			$shown = json_decode($block, true);
			$real = $this->project->tally(['run', '--format=json'])->json();
			self::assertSame(array_keys($real), array_keys($shown));
			self::assertSame(array_keys($real['cases'][0]), array_keys($shown['cases'][0]));
		}
	}

	protected function tearDown(): void
	{
		$this->server = null;
	}

	/**
	 * @return list<string>
	 */
	private static function blocks(string $page, string $languages): array
	{
		preg_match_all("~^```(?:$languages)\n(.*?)^```$~ms", file_get_contents(Project::checkout($page)), $found);

		return $found[1];
	}

	private function runCommand(string $command): void
	{
		if (preg_match('~\btally (load|machine)\b~', $command) === 1) {
			$command = self::shorten($this->redirect($command));
		}
		$result = $this->project->run(['sh', '-c', $command]);
		// The limits in the examples are made up too.
		$mayFail = preg_match('~ --(min-rps|max-p99)\b~', $command) === 1 && $result->exitCode === 1;
		self::assertExitCode($mayFail ? 1 : 0, $result);
	}

	private function redirect(string $example): string
	{
		self::assertDoesNotMatchRegularExpression(
			'~://|cloudflare|--pair|--join~',
			str_replace(self::SERVER, '', $example),
			'An example that needs another machine is not run. It belongs in a block of "text".',
		);

		return str_contains($example, self::SERVER)
			? str_replace(self::SERVER, ($this->server ??= new LoggingServer())->origin, $example)
			: $example;
	}

	private static function shorten(string $command): string
	{
		return preg_replace(
			// With a saved report, "tally machine" measures nothing.
			['~ --(quick|phase=\S+|max-connections=\S+)~', '~\btally load\b~', '~\btally machine\b(?! [\w./])~'],
			['', '$0 --phase=100ms --max-connections=2', '$0 --quick --phase=100ms'],
			$command,
		);
	}

	/**
	 * The numbers in the examples are made up, so a case may be slower. It must be measured, and then acceptable.
	 *
	 * @param list<string> $blocks whole files, or members of one class
	 */
	private function runPhp(array $blocks): void
	{
		if ($blocks === []) {
			return;
		}
		$files = preg_grep('~^<\?php~', $blocks);
		array_map($this->addFile(...), $files);
		$members = implode("\n", array_diff($blocks, $files));
		preg_match_all('~#\[(\w+)~', $members, $attributes);
		$imports = implode('', preg_replace('~.+~', "use Tally\\Attribute\\\\$0;\n", array_unique($attributes[1])));
		$this->project->write('benchmarks/MembersBench.php', "<?php\n\n$imports\nfinal class MembersBench\n{\n$members}\n");

		self::assertExitCode(0, $this->project->tally(['run', '--accept']));
		$result = $this->project->tally(['run', '--strict', '--format=json']);
		self::assertExitCode(0, $result);
		preg_match_all('~function (bench\w+)~', implode($blocks), $benchmarks);
		foreach ($benchmarks[1] as $benchmark) {
			self::assertStringContainsString("::$benchmark", $result->stdout);
		}
	}

	private function addFile(string $code): void
	{
		if (preg_match('~^final class (\w+Bench)\b~m', $code, $class) === 1) {
			$this->project->write("benchmarks/$class[1].php", $code);

			return;
		}
		self::assertStringContainsString('Configuration::create()', $code, 'A file is a benchmark or a configuration.');
		$hasRoutes = preg_match('~with(Routes|App)\(~', $code) === 1;
		$this->project->write('tally.php', $hasRoutes ? $this->redirect($code) : $code);
		if ($hasRoutes) {
			$this->runCommand('TALLY_LOAD_TOKEN=example-token-of-the-manual vendor/bin/tally load');
		}
		if (preg_match("~withBootstrap\('([^']+)'~", $code, $bootstrap) === 1) {
			$this->project->write($bootstrap[1], '<?php');
		}
		if (preg_match("~withPaths\(\['([^']+)'~", $code, $path) === 1) {
			$this->project->write("$path[1]/SlugBench.php", $this->project->read('benchmarks/SlugBench.php'));
		}
	}
}
