<?php declare(strict_types = 1);

namespace Tally\Tests\Machine;

use PDO;
use PHPUnit\Framework\Attributes\Group;
use Tally\Tests\Load\Nginx;
use Tally\Tests\Load\Postgres;

/**
 * The stages that run PHP: php, database and load.
 */
final class SuitesTest extends MachineTestCase
{
	private const QUERIES = [
		'round trip', 'read by key', 'read hundred rows', 'aggregate', 'insert', 'insert hundred rows', 'update by key',
	];

	public function testTheBuiltInSuitesRunWhateverTheProjectHas(): void
	{
		$this->project->write('tally.php', '<?php exit(3);');
		$env = ['XDG_DATA_HOME' => $this->project->path('data'), 'GITHUB_STEP_SUMMARY' => $this->project->path('summary')];

		$result = $this->rate(0, '--only=php,database', $env + ['GITHUB_ACTIONS' => 'true']);

		$queries = self::figures($result, 'database', 'ns');
		self::assertCount(10, array_filter(self::figures($result, 'php', 'ns')));
		self::assertSame(self::QUERIES, array_keys($queries));
		self::assertGreaterThan($queries['round trip'], $queries['insert hundred rows']);
		self::assertSame('sqlite', $result->json()['stages']['database']['settings']['engine']);
		self::assertStringStartsWith('PHP ' . PHP_VERSION, $result->json()['stages']['php']['facts']['build']);
		array_map(self::assertFileDoesNotExist(...), $env);
	}

	public function testAFileOfSqliteIsNeitherChangedNorCreated(): void
	{
		$live = new PDO('sqlite:' . $this->project->path('live.sqlite'));
		$live->exec('PRAGMA journal_mode = WAL; CREATE TABLE users (name TEXT)');
		// As in a backup: the table is still in the journal.
		$before = $this->project->read('live.sqlite');
		$this->project->write('app.sqlite', $before)->write('app.sqlite-wal', $this->project->read('live.sqlite-wal'));

		$this->rate(0, '--only=database --dsn=sqlite:app.sqlite');
		$missing = $this->rate(1, '--only=database --dsn=sqlite:typo.sqlite');

		self::assertSame($before, $this->project->read('app.sqlite'));
		self::assertStringContainsString('unable to open database file', $missing->stderr);
		self::assertFileDoesNotExist($this->project->path('typo.sqlite'));
	}

	#[Group('slow')]
	public function testPostgresqlKeepsNoTableAndItsPasswordIsShownNowhere(): void
	{
		$postgres = new Postgres();
		$relations = static fn (): array => $postgres->connect()->query('SELECT relname FROM pg_class ORDER BY 1')->fetchAll();
		$before = $relations();

		$result = $this->rate(0, '--only=database', ['TALLY_DSN' => $postgres->dsn]);
		$wrong = $this->rate(1, "--only=database --dsn=$postgres->dsn-not");
		$unparsed = $this->rate(1, '--only=database', ['TALLY_DSN' => str_replace('password=', 'password=my ', $postgres->dsn)]);
		$postgres->connect()->exec("CREATE ROLE reader LOGIN PASSWORD 'sesame'; REVOKE TEMP ON DATABASE postgres FROM PUBLIC");
		$reader = $this->rate(1, '--only=database', ['TALLY_DSN' => strtok($postgres->dsn, 'u') . 'user=reader;password=sesame']);

		self::assertStringContainsString('the right to create a temporary table', $reader->stderr);
		self::assertSame('loopback', $result->json()['stages']['database']['facts']['reached through']);
		self::assertSame(self::QUERIES, array_keys(array_filter(self::figures($result, 'database', 'ns'))));
		self::assertSame('pgsql', $result->json()['stages']['database']['settings']['engine']);
		self::assertSame($before, $relations());
		self::assertStringContainsString('password authentication failed', $wrong->stderr);
		foreach ([$result, $wrong, $unparsed] as $run) {
			$saved = $this->project->read($run->json()['file']);
			self::assertStringNotContainsString('sesame', $run->stderr . $run->stdout . $saved);
			self::assertStringNotContainsString('127.0.0.1', $run->stdout);
		}
	}

	#[Group('slow')]
	public function testTheLoadStageTakesItsOwnServerOrAnApplication(): void
	{
		$server = new Nginx(2);
		$options = '--only=load --phase=100ms --io-delay=5ms';

		$own = $this->rate(0, "$options --save=own.json")->json();
		$app = $this->rate(0, "$options --app=$server->url --compare=own.json", ['TALLY_LOAD_TOKEN' => Nginx::TOKEN]);
		$refused = $this->rate(1, "$options --app=$server->url --token=another-token-than-its-own");

		self::assertSame(['static', 'json', 'db-read', 'io'], array_column($own['load']['routes'], 'name'));
		self::assertSame(['sapi' => 'fpm-fcgi', 'workers' => '2'], $app->json()['stages']['load']['facts']);
		self::assertFalse($app->json()['comparison']['stages']['load']['comparable']);
		self::assertDoesNotMatchRegularExpression('~127\.0\.0\.1|' . Nginx::TOKEN . '~', $app->stdout . $refused->stdout);
		self::assertSame('failed', self::statuses($refused)['load']);
	}
}
