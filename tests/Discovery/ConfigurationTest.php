<?php declare(strict_types = 1);

namespace Tally\Tests\Discovery;

use PHPUnit\Framework\Attributes\DataProvider;

final class ConfigurationTest extends SuiteTestCase
{
	public function testPathsStartAtTheFileAndGiveWayToArguments(): void
	{
		$this->writeBenchmark('a/ABench.php');
		$this->writeBenchmark('tools/b/BBench.php');
		$this->writeCode('tally.php', 'echo "noise"; return Configuration::create()->withPaths([__DIR__ . "/a"]);');
		$this->writeCode('tools/other.php', 'return Configuration::create()->withPaths(["b"]);');

		$this->assertListed(['App\ABench::benchIt']);
		$this->assertListed(['App\BBench::benchIt'], 'tools');
		$this->assertListed(['App\BBench::benchIt'], '--config', 'tools/other.php');
		$this->assertRefused('Cannot read the configuration no.php: No such file or directory.', 'list', '--config=no.php');
		$this->assertRefused('The configuration a is a directory. Name a file like tally.php.', 'list', '--config=a');
	}

	public function testSettingsReachProvidersAndCases(): void
	{
		$this->writeCode('vendor/autoload.php', 'const FIRST = "autoload";');
		$this->writeCode('setup.php', 'const SECOND = FIRST . "+bootstrap";');
		$this->writeCode('tally.php', <<<'PHP'
			return Configuration::create()
				->withBootstrap('setup.php')
				->withIniEntries(['precision = 5', 'user_agent="a (b)"', 'error_reporting=E_ALL & ~E_NOTICE', 'my.flag'])
				->withEnvironmentVariables(['KEPT']);
			PHP);
		$this->writeCode('ABench.php', <<<'PHP'
			class ABench {
				static function sets() { yield SECOND . ' ' . M_PI => []; }
				#[DataProvider('sets')] function benchIt() { echo ini_get('user_agent'), json_encode(getenv()); }
			}
			PHP);

		$result = $this->project->tally(['run', '--format=json', '--show-output'], ['KEPT' => 'yes', 'DROPPED' => 'yes']);

		self::assertExitCode(0, $result);
		self::assertSame(
			['App\ABench::benchIt@autoload+bootstrap 3.1416' => 'a (b){"KEPT":"yes"}'],
			array_column($result->json()['cases'], 'output', 'id'),
		);
	}

	public function testTheNativeTimeLimitEndsAProvider(): void
	{
		$this->writeCode('tally.php', 'return Configuration::create()->withTimeLimits(0.5, 1);');
		$this->writeCode('ABench.php', 'class ABench {
			static function sets() { while (true); }
			#[DataProvider("sets")] function benchIt() {}
		}');

		$this->assertRefused(
			'ABench.php:2: The data provider App\ABench::sets() took longer than the time limit of 0.5 s.',
			'list',
		);
	}

	#[DataProvider('mistakes')]
	public function testMistakes(string $code, string $message): void
	{
		$this->writeBenchmark('ABench.php');
		$this->writeCode('tally.php', "\n$code;");

		$this->assertRefused("tally.php$message", 'list');
	}

	/**
	 * @return iterable<array{string, string}>
	 */
	public static function mistakes(): iterable
	{
		yield ['', ':1: The configuration file must return a Tally\Configuration, like "return Configuration::create();".'];
		yield ['return (', ':2: Syntax error, unexpected token ";"'];
		yield ['return new Configuration()', ':2: Start with Configuration::create(), not with "new".'];
		$calls = [
			'withPath([])' => ':2: The configuration has no method withPath(). Did you mean "withPaths"?',
			'withPaths(".")' => ':2: Tally\Configuration::withPaths(): Argument #1 ($paths) must be of type array, string given',
			'withPaths(["gone"])' => ': Cannot read gone, named in withPaths(): No such file or directory.',
			'withBootstrap("")' => ':2: withBootstrap() takes a path, like __DIR__ . \'/setup.php\', not "".',
			'withBootstrap("gone.php")' => ': The bootstrap file gone.php cannot be read.',
			'withIniEntries(["precision" => 5])'
				=> ':2: withIniEntries() takes settings, like [\'memory_limit=1G\'], not an array with the key "precision".',
			'withIniEntries(["memory_limt=1G"])' => ':2: PHP has no setting "memory_limt". Did you mean "memory_limit"?',
			'withIniEntries(["user_agent=a (b"])'
				=> ':2: PHP cannot parse the setting "user_agent=a (b". Put text with signs in double quotes.',
			'withTimeLimits(0, 1)' => ':2: withTimeLimits() takes two numbers of seconds above 0.',
			'withEnvironmentVariables(["A=1"])'
				=> ':2: withEnvironmentVariables() takes names without values, like [\'PATH\', \'HOME\'], not "A=1".',
			'withStrippedExtensions([1])' => ':2: withStrippedExtensions() takes names, like [\'pcov\'], not int.',
		];
		foreach ($calls as $call => $message) {
			yield $call => ["return Configuration::create()->$call", $message];
		}
	}
}
