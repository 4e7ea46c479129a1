<?php declare(strict_types = 1);

namespace Tally\Tests\Load;

use PDO;
use PHPUnit\Framework\Attributes\TestWith;
use RuntimeException;
use Tally\Exception\InvalidSettingException;
use Tally\Load\Routes;
use Tally\Load\StandardRoute;
use Tally\Tests\Support\Run;

/**
 * The standard routes in plain PHP.
 */
final class RoutesTest extends RoutesTestCase
{
	private Run $server;

	protected function tearDown(): void
	{
		unset($this->server);
	}

	public function testTheManualsFrontController(): void
	{
		$url = $this->serve(['TALLY_LOAD_TOKEN' => self::TOKEN], '-d', 'memory_limit=77M', '-d', 'opcache.enable=0');

		foreach (['static', 'json', 'io?ms=0'] as $route) {
			self::assertSame(200, Reply::to("$url/bench/$route", self::TOKEN)->status);
		}
		self::assertFileDoesNotExist($this->project->path('database.sqlite'), 'These routes must not connect.');
		self::assertRoutesAnswer("$url/shop/bench");
		self::assertRoutesAreHidden($url);
		self::assertSame(404, Reply::to("$url/bench/static/", self::TOKEN)->status);
		self::assertSame(404, Reply::to("$url/other?next=/bench/static", self::TOKEN)->status);
		self::assertSame(200, Reply::to("$url/bench/static", self::TOKEN, 'HEAD')->status);
		self::assertSame('', $this->project->read('database.sqlite'));

		$reply = Reply::to("$url/bench/environment", self::TOKEN);
		$environment = $reply->json();
		self::assertSame(
			['tally' => 1, 'php' => PHP_VERSION, 'sapi' => 'cli-server', 'workerMode' => false, 'runtime' => 'built-in server'],
			array_slice($environment, 0, 5),
		);
		self::assertSame([1, null], [$environment['workers'], $environment['pool']]);
		self::assertSame(['enabled' => false, 'jit' => false, 'preload' => false], $environment['opcache']);
		self::assertSame('77M', $environment['settings']['memory_limit']);
		$version = (new PDO('sqlite::memory:'))->query('SELECT sqlite_version()')->fetchColumn();
		self::assertSame(['engine' => 'sqlite', 'version' => $version], $environment['database']);
		self::assertStringNotContainsString('/', $reply->body);
		self::assertStringNotContainsString(self::TOKEN, $reply->body);
	}

	#[TestWith([null, false])]
	#[TestWith(['', false])]
	#[TestWith(['fifteen-letters', true])]
	public function testWithoutAGoodTokenTheyAreOff(?string $token, bool $isLogged): void
	{
		$url = $this->serve(['TALLY_LOAD_TOKEN' => $token], '-d', 'error_log=');

		foreach ([$token, self::TOKEN] as $given) {
			self::assertSame(404, Reply::to("$url/bench/static", $given)->status);
		}
		self::assertSame($isLogged, str_contains($this->server->stderr(), 'their token has fewer than 16 characters'));
	}

	public function testWhatAHostHidesIsUnknown(): void
	{
		$limits = ['-d', 'open_basedir=' . $this->project->path() . ':' . dirname(__DIR__, 2), '-d', 'opcache.restrict_api=/no'];
		$url = $this->serve(['TALLY_LOAD_TOKEN' => self::TOKEN], '-d', 'display_errors=1', ...$limits);

		$environment = Reply::to("$url/bench/environment", self::TOKEN)->json();
		self::assertNull($environment['cores']);
		self::assertSame(extension_loaded('Zend OPcache') ? null : false, $environment['opcache']['enabled']);
	}

	public function testOnlyTheWholeTokenOpensThem(): void
	{
		$routes = new Routes(token: self::TOKEN);

		self::assertSame(StandardRoute::Io, $routes->match('GET', '/bench/io', self::TOKEN));
		foreach ([substr(self::TOKEN, 0, -1), self::TOKEN . 'x', strtoupper(self::TOKEN), self::TOKEN . "\0", ''] as $token) {
			self::assertNull($routes->match('GET', '/bench/io', $token));
		}
	}

	public function testTheDelayIsKeptAndBounded(): void
	{
		$routes = new Routes();

		$start = hrtime(true);
		self::assertSame('{"ms":100}', $routes->answer(StandardRoute::Io, [])->body);
		self::assertGreaterThanOrEqual(100_000_000, hrtime(true) - $start);
		foreach (['10001', '-1', '1.5', '1e3', '', ' 1', "1\n", 'ten', str_repeat('9', 30), ['1']] as $delay) {
			$answer = $routes->answer(StandardRoute::Io, ['ms' => $delay]);
			self::assertSame([400, "ms must be a whole number from 0 to 10000.\n"], [$answer->status, $answer->body]);
		}
	}

	public function testTheConnectionStaysAsItWas(): void
	{
		$connection = new PDO('sqlite::memory:', options: [
			PDO::ATTR_ERRMODE => PDO::ERRMODE_SILENT,
			PDO::ATTR_DEFAULT_FETCH_MODE => PDO::FETCH_OBJ,
		]);
		$connection->beginTransaction();
		$connection->exec('CREATE TABLE tally_row (secret); INSERT INTO tally_row VALUES (4711); PRAGMA query_only = ON');

		$rows = json_decode((new Routes($connection))->answer(StandardRoute::DatabaseRead, [])->body, true)['rows'];

		self::assertSame(range(1, 20), array_column($rows, 0));
		self::assertTrue($connection->inTransaction());
		self::assertSame(PDO::ERRMODE_SILENT, $connection->getAttribute(PDO::ATTR_ERRMODE));
		self::assertEquals([(object) ['secret' => 4711]], $connection->query('SELECT * FROM tally_row')->fetchAll());
	}

	public function testAFailingDatabaseIsAnErrorThatNamesNoSecret(): void
	{
		$file = $this->project->write('secret.sqlite', str_repeat('This is no database. ', 100))->path('secret.sqlite');
		$damaged = static fn (int $mode): PDO => new PDO("sqlite:$file", options: [PDO::ATTR_ERRMODE => $mode]);
		$failures = [
			['The database failed with SQLSTATE HY000.', $damaged(PDO::ERRMODE_SILENT)],
			['The database failed with SQLSTATE HY000.', $damaged(PDO::ERRMODE_WARNING)],
			['The database failed with SQLSTATE HY000.', $damaged(PDO::ERRMODE_EXCEPTION)],
			["PHP lacks PDO's driver for the database.", static fn () => new PDO('none:password=secret')],
			['The database must be a PDO connection, not string.', static fn () => 'pgsql:password=secret'],
			['The database failed with RuntimeException.', $throwing = static fn () => throw new RuntimeException('secret')],
		];

		foreach ($failures as [$message, $database]) {
			$answer = (new Routes($database))->answer(StandardRoute::DatabaseRead, []);
			self::assertSame([503, "$message\n"], [$answer->status, $answer->body]);
		}
		self::assertSame(
			['engine' => null, 'version' => null, 'problem' => 'The database failed with RuntimeException.'],
			json_decode((new Routes($throwing))->answer(StandardRoute::Environment, [])->body, true)['database'],
		);
		self::assertSame(501, (new Routes())->answer(StandardRoute::DatabaseRead, [])->status);
	}

	public function testAServerOnTheCommandLineIsInWorkerMode(): void
	{
		$this->useAutoloader();
		$code = 'require "vendor/autoload.php";'
			. 'echo (new Tally\Load\Routes(workers: 7))->answer(Tally\Load\StandardRoute::Environment, [])->body;';
		$cpu = (int) explode('Cpus_allowed_list:', file_get_contents('/proc/self/status'))[1];

		$variables = ['RR_MODE' => 'http', 'LARAVEL_OCTANE' => '1'];
		$environment = $this->project->run(['taskset', '-c', (string) $cpu, PHP_BINARY, '-r', $code], $variables)->json();

		self::assertSame(
			['workerMode' => true, 'runtime' => 'octane on roadrunner', 'workers' => 7, 'cores' => 1],
			array_slice($environment, 3, 4),
		);
		self::assertNull($environment['database']);
	}

	public function testNoWorkersIsAMistake(): void
	{
		$this->expectExceptionObject(new InvalidSettingException('The number of workers must be at least 1, not 0.'));
		new Routes(workers: 0);
	}

	/**
	 * @param array<string, string|null> $env
	 */
	private function serve(array $env, string ...$options): string
	{
		$this->useAutoloader();
		$this->project->write('public/index.php', "<?php\n" . self::example('public/index.php') . 'http_response_code(404);');
		$env += ['DATABASE_DSN' => 'sqlite:' . $this->project->path('database.sqlite'), 'PHP_CLI_SERVER_WORKERS' => null];
		$this->server = new Run([PHP_BINARY, ...$options, '-S', '127.0.0.1:0', 'public/index.php'], $this->project->path(), $env);
		$this->server->waitUntil(fn (): bool => str_contains($this->server->stderr(), ') started'));
		preg_match('~\((http://.+)\) started~', $this->server->stderr(), $url);

		return $url[1];
	}
}
