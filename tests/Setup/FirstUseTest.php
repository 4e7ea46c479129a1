<?php declare(strict_types = 1);

namespace Tally\Tests\Setup;

use PHPUnit\Framework\Attributes\Depends;
use PHPUnit\Framework\Attributes\Group;
use Tally\Tests\Support\Project;
use Tally\Tests\Support\Result;
use Tally\Tests\Support\Run;
use Tally\Tests\Support\TestCase;

/**
 * Installs with Composer and makes one real build, which is slow, under all the awkward conditions at once.
 */
#[Group('setup')]
#[Group('slow')]
final class FirstUseTest extends TestCase
{
	private const AWKWARD = 'tally 100% žluť';
	private const NOBODY = 65534;
	private const BENCHMARK = <<<'PHP'
		<?php

		namespace App;

		final class SumBench
		{
			public function benchSum(): int
			{
				return Numbers::sum(1000);
			}
		}
		PHP;
	private const LIBRARY = <<<'PHP'
		<?php

		namespace App;

		final class Numbers
		{
			public static function sum(int $count): int
			{
				return array_sum(range(1, $count));
			}
		}
		PHP;

	private static Project $site;

	/** @var list<Result> */
	private static array $firstRuns;

	public static function setUpBeforeClass(): void
	{
		self::$site = new Project(self::AWKWARD);
		self::publish();
		self::install();
		self::succeed(['mkdir', '-m', '700', 'temporary files']);
		self::succeed(['chmod', '-R', 'a+rX,a-w', 'app/vendor']);
		if (posix_geteuid() === 0) {
			self::succeed(['chown', '-R', (string) self::NOBODY, '.']);
		}
		$runs = [self::startCounting(), self::startCounting()];
		self::$firstRuns = array_map(static fn (Run $run): Result => $run->wait(), $runs);
	}

	public static function tearDownAfterClass(): void
	{
		self::succeed(['chmod', '-R', 'u+w', '.']);
		self::$site->remove();
	}

	public function testTwoFirstRunsBothCountWithTheProjectsAutoloader(): void
	{
		foreach (self::$firstRuns as $result) {
			self::assertExitCode(0, $result);
			[$case] = $result->json()['cases'];
			self::assertSame(['App\SumBench::benchSum', 'new'], [$case['id'], $case['status']]);
			self::assertGreaterThan(1000, $case['measured']['instructions']);
		}
	}

	public function testOnlyOneOfThemBuildsAndTheOtherWaits(): void
	{
		$stderr = self::$firstRuns[0]->stderr . self::$firstRuns[1]->stderr;

		self::assertSame(1, substr_count($stderr, 'Tally builds its engine and orchestrator, and its extension'), $stderr);
		self::assertSame(1, substr_count($stderr, 'Tally waits for another process'), $stderr);
	}

	public function testALaterRunBuildsNothingAndCountsTheSame(): void
	{
		$result = self::startCounting()->wait();

		self::assertExitCode(0, $result);
		self::assertStringNotContainsString('Tally builds', $result->stderr);
		// How long a case waited for a CPU is no count.
		$counts = static fn (Result $run): array => array_diff_key($run->json()['cases'][0], ['waitingPercent' => 0]);
		self::assertSame($counts(self::$firstRuns[0]), $counts($result));
	}

	public function testOnlyAPrivateCacheIsLeft(): void
	{
		$cache = self::$site->path('temporary files/tally-' . (posix_geteuid() ?: self::NOBODY));

		self::assertSame(0700, fileperms($cache) & 0777);
		self::assertCount(2, glob("$cache/builds/*"));
		self::assertDirectoryDoesNotExist("$cache/building");
	}

	#[Depends('testOnlyAPrivateCacheIsLeft')]
	public function testTheFirstLoadTestBuildsTheGeneratorAlone(): void
	{
		$result = self::start('load', '--filter=json', '--phase=100ms', '--max-connections=2', '--format=json')->wait();

		self::assertExitCode(0, $result);
		self::assertStringStartsWith('Tally builds its load generator, into ', $result->stderr);
		self::assertGreaterThan(0, $result->json()['routes'][0]['steady']['requests']['successes']);
	}

	/**
	 * A repository of the working tree, so that changes are tested before they are committed.
	 */
	private static function publish(): void
	{
		Package::copyTo(self::$site->path('repository'));
		self::succeed(['cp', '-R', Project::checkout('templates'), 'repository']);
		$git = ['git', '-C', 'repository', '-c', 'user.name=Test', '-c', 'user.email=test@example.com'];
		self::succeed([...$git, 'init', '--initial-branch=main']);
		self::succeed([...$git, 'add', '.']);
		self::succeed([...$git, 'commit', '--message=Tally']);
	}

	private static function install(): void
	{
		self::$site
			->write('app/benchmarks/SumBench.php', self::BENCHMARK)
			->write('app/src/Numbers.php', self::LIBRARY)
			->write('app/composer.json', json_encode([
				'repositories' => [['type' => 'vcs', 'url' => self::$site->path('repository')], ['packagist.org' => false]],
				'autoload' => ['psr-4' => ['App\\' => 'src/']],
			]));
		self::succeed(['composer', '--working-dir=app', '--no-interaction', 'require', '--dev', 'tally/tally:dev-main']);
	}

	private static function startCounting(): Run
	{
		return self::start('run', '--format=json', 'benchmarks');
	}

	/**
	 * Without a home folder, and never as root, to whom nothing is read-only.
	 */
	private static function start(string ...$arguments): Run
	{
		$user = posix_geteuid() === 0 ? ['setpriv', '--reuid=' . self::NOBODY, '--regid=' . self::NOBODY, '--clear-groups'] : [];

		return new Run(
			[...$user, PHP_BINARY, 'vendor/bin/tally', ...$arguments],
			self::$site->path('app'),
			['TMPDIR' => self::$site->path('temporary files')] + Package::ENVIRONMENT,
		);
	}

	/**
	 * @param list<string> $command
	 */
	private static function succeed(array $command): void
	{
		$home = self::$site->path('home');
		self::assertExitCode(0, self::$site->run($command, ['HOME' => $home, 'COMPOSER_HOME' => $home]));
	}
}
