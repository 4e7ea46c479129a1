<?php declare(strict_types = 1);

namespace Tally\Tests\Load;

use PHPUnit\Framework\Attributes\TestWith;
use Tally\Tests\Support\Run;

/**
 * The server that "tally load" starts when it is given no URL.
 */
final class OwnServerTest extends LoadTestCase
{
	protected function setUp(): void
	{
		mkdir($this->project->path('temporary: ü'), 0700);
	}

	public function testItServesTheRoutesWhateverPhpIniHasForAnApplication(): void
	{
		$profilers = array_filter(['zend_extension=xdebug', 'extension=pcov'], self::canLoad(...));
		$this->project
			->write('prepended.php', '<?php if (PHP_SAPI === "cli-server") { http_response_code(500); }')
			->write('ini/application.ini', implode("\n", [
				...$profilers,
				'opcache.enable=0',
				'memory_limit=777M',
				'auto_prepend_file=' . $this->project->path('prepended.php'),
			]));
		$env = ['PHP_INI_SCAN_DIR' => getenv('PHP_INI_SCAN_DIR') . ':' . $this->project->path('ini')];
		$env += ['PHP_CLI_SERVER_WORKERS' => '2', 'TALLY_LOAD_DATABASE' => '/nowhere'];

		$report = $this->loadJson(0, ['--filter=db-read'], $env + $this->environment());

		$server = $report['server'];
		self::assertTrue($report['ownServer']);
		self::assertSame(['cli-server', 'sqlite'], [$server['sapi'], $server['database']['engine']]);
		self::assertSame(max(4, $server['cores']), $report['workers']);
		self::assertSame(extension_loaded('Zend OPcache'), $server['opcache']['enabled']);
		self::assertSame('777M', $server['settings']['memory_limit']);
		self::assertSame([], preg_grep('~xdebug|pcov~', array_keys($server['settings'])));
		self::assertGreaterThan(0, $report['routes'][0]['peak']['rps']);
		self::assertSame([], $this->servers());
		self::assertSame([], glob($this->project->path('temporary: ü/*')));
	}

	#[TestWith([SIGINT])]
	#[TestWith([SIGKILL])]
	public function testItNeedsItsTokenAndEndsWithTheCommand(int $signal): void
	{
		$run = $this->startLoading();
		$variables = $this->variables($this->servers()[0]);
		$token = $variables['TALLY_LOAD_TOKEN'];
		$processes = $variables['PHP_CLI_SERVER_WORKERS'] + 1;
		$run->waitUntil(fn (): bool => count($this->servers()) === $processes);
		$url = $this->urlOf($this->servers()[0]);

		self::assertMatchesRegularExpression('~^[0-9a-f]{48}$~', $token);
		foreach ($this->servers() as $pid) {
			self::assertStringNotContainsString($token, file_get_contents("/proc/$pid/cmdline"));
		}
		self::assertSame($processes, Reply::to("$url/bench/environment", $token)->json()['workers']);
		foreach (['bench/static', 'routes.sqlite', '0000.ini'] as $path) {
			$reply = Reply::to("$url/$path");
			self::assertSame([404, ''], [$reply->status, $reply->body]);
		}

		$run->signal($signal);

		self::assertExitCode(128 + $signal, $run->wait());
		(new Run(['sleep', '60'], '/'))->waitUntil(fn (): bool => $this->servers() === []);
		self::assertStringNotContainsString($token, $run->stdout() . $run->stderr());
	}

	public function testAPhpWithoutSqliteIsToldWhatToInstall(): void
	{
		if (!self::canLoad('extension=pdo_sqlite')) {
			self::markTestSkipped('This PHP cannot be without pdo_sqlite.');
		}
		foreach (preg_grep('~sqlite~', explode(',', php_ini_scanned_files()), PREG_GREP_INVERT) as $file) {
			$this->project->write('ini/' . basename(trim($file)), file_get_contents(trim($file)));
		}

		$result = $this->load([], ['PHP_INI_SCAN_DIR' => $this->project->path('ini')]);

		self::assertExitCode(2, $result);
		self::assertMatchesRegularExpression('~lacks .* pdo_sqlite\. To install:\s+.* php\S*(sqlite|pdo)~', $result->stderr);
	}

	private static function canLoad(string $line): bool
	{
		return is_file(ini_get('extension_dir') . '/' . explode('=', $line)[1] . '.so');
	}

	/**
	 * @return array<string, string>
	 */
	private function environment(): array
	{
		return ['TMPDIR' => $this->project->path('temporary: ü')];
	}

	private function startLoading(): Run
	{
		$run = $this->project->start(['load', '--filter=io', '--phase=30s', '--max-connections=1'], $this->environment());
		$run->waitUntil(static fn (): bool => str_contains($run->stderr(), 'warm-up'));

		return $run;
	}

	/**
	 * @return list<int> the living processes of this test's server
	 */
	private function servers(): array
	{
		$pids = array_map(static fn (string $folder): int => (int) basename($folder), glob('/proc/[0-9]*'));
		$folder = $this->environment()['TMPDIR'];
		$isOurs = static fn (int $pid): bool => str_contains((string) @file_get_contents("/proc/$pid/cmdline"), "-t\0$folder");

		return array_values(array_filter($pids, $isOurs));
	}

	/**
	 * @return array<string, string>
	 */
	private function variables(int $pid): array
	{
		preg_match_all('~\b(TALLY_LOAD_\w+|PHP_CLI_\w+)=([^\0]*)~', file_get_contents("/proc/$pid/environ"), $found);

		return array_combine($found[1], $found[2]);
	}

	/**
	 * The kernel lists a listening socket with its address and port in hexadecimal, the state 0A, and its inode.
	 */
	private function urlOf(int $pid): string
	{
		$files = array_map(static fn (string $link): string => (string) @readlink($link), glob("/proc/$pid/fd/*"));
		$sockets = preg_filter('~^socket:\[(\d+)]$~', '$1', $files);
		$listening = '~ 0100007F:(\w{4}) \S+ 0A(?: +\S+){5} +(?:' . implode('|', $sockets) . ') ~';
		self::assertSame(1, preg_match($listening, file_get_contents('/proc/net/tcp'), $port), 'It listens on loopback only.');

		return 'http://127.0.0.1:' . hexdec($port[1]);
	}
}
