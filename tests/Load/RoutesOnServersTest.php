<?php declare(strict_types = 1);

namespace Tally\Tests\Load;

use PDO;
use PHPUnit\Framework\Attributes\Group;
use PHPUnit\Framework\Attributes\TestWith;
use Tally\Load\Routes;
use Tally\Load\StandardRoute;
use Tally\Tests\Support\Project;

/**
 * The standard routes in PHP-FPM, and on PostgreSQL.
 */
#[Group('slow')]
final class RoutesOnServersTest extends RoutesTestCase
{
	public function testTheEnvironmentIsThePools(): void
	{
		$server = new Nginx(3, ['memory_limit' => '77M', 'opcache.validate_timestamps' => '0']);

		$environment = self::assertRoutesAnswer($server->url)['environment']->json();

		self::assertRoutesAreHidden($server->url);
		self::assertSame(
			['sapi' => 'fpm-fcgi', 'workerMode' => false, 'runtime' => 'php-fpm', 'workers' => 3],
			array_slice($environment, 2, 4),
		);
		self::assertSame(['manager' => 'static', 'size' => 3, 'processes' => 3], $environment['pool']);
		self::assertTrue($environment['opcache']['enabled']);
		self::assertSame('77M', $environment['settings']['memory_limit']);
		self::assertSame('0', $environment['settings']['opcache.validate_timestamps']);
	}

	#[TestWith(['dynamic', false, 9])]
	#[TestWith(['ondemand', false, 9])]
	#[TestWith(['dynamic', true, null])]
	#[TestWith(['static', true, 9])]
	public function testThePoolsSizeIsItsLimit(string $manager, bool $isConfined, ?int $size): void
	{
		$ini = $isConfined ? ['open_basedir' => sys_get_temp_dir() . ':' . Project::checkout(), 'display_errors' => '1'] : [];
		$server = new Nginx(9, $ini, pool: ['pm' => $manager, 'pm.min_spare_servers' => '1', 'pm.max_spare_servers' => '2']);

		$environment = Reply::to("$server->url/bench/environment", self::TOKEN)->json();

		self::assertSame([$manager, $size], [$environment['pool']['manager'], $environment['pool']['size']]);
		self::assertSame($size, $environment['workers']);
	}

	public function testALoadTestNamesTheDatabaseThatTheRoutesLack(): void
	{
		$this->useAutoloader();
		$this->project->write('public/index.php', '<?php require "../vendor/autoload.php"; (new Tally\Load\Routes())->serve();');
		$server = new Nginx(1, [], $this->project->path('public/index.php'));

		$result = $this->project->tally(['load', "--app=$server->url", '--filter=db-read'], ['TALLY_LOAD_TOKEN' => Nginx::TOKEN]);

		self::assertExitCode(1, $result);
		self::assertStringContainsString('gives its routes no database', $result->stdout);
	}

	public function testPostgresql(): void
	{
		$postgres = new Postgres();
		$postgres->connect()->exec("CREATE ROLE reader LOGIN PASSWORD 'plain'; REVOKE TEMP ON DATABASE postgres FROM PUBLIC");
		$dsn = "pgsql:host=127.0.0.1;port=$postgres->port;dbname=postgres;user=reader;password=plain";
		$this->useAutoloader();
		$this->project->write('public/index.php', "<?php\n" . self::example('public/index.php'));
		$server = new Nginx(1, [], $this->project->path('public/index.php'), ['env[DATABASE_DSN]' => $dsn]);

		$replies = self::assertRoutesAnswer($server->url);
		self::assertSame([16, 'bool', 1], $replies['db-read']->json()['rows'][0]);
		$version = strtok($postgres->connect()->query('SHOW server_version')->fetchColumn(), ' ');
		self::assertSame(['engine' => 'pgsql', 'version' => $version], $replies['environment']->json()['database']);

		foreach ([false, true] as $emulates) {
			$connection = new PDO($dsn, options: [PDO::ATTR_EMULATE_PREPARES => $emulates]);
			$connection->exec('BEGIN READ ONLY');
			$answer = (new Routes($connection))->answer(StandardRoute::DatabaseRead, []);
			self::assertSame($replies['db-read']->body, $answer->body);
			self::assertTrue($connection->inTransaction());
			$left = $connection->query("SELECT 1 FROM pg_prepared_statements WHERE statement ~ 'pg_typ[e]'");
			self::assertSame([], $left->fetchAll());
		}

		$postgres->connect()->exec("ALTER ROLE reader PASSWORD 'another'");
		$reply = Reply::to("$server->url/bench/db-read", self::TOKEN);
		self::assertSame([503, "The database failed with SQLSTATE 08006.\n"], [$reply->status, $reply->body]);
	}
}
