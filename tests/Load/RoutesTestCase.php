<?php declare(strict_types = 1);

namespace Tally\Tests\Load;

use Tally\Tests\Support\Project;
use Tally\Tests\Support\TestCase;

/**
 * What holds for the standard routes in every application.
 */
abstract class RoutesTestCase extends TestCase
{
	protected const TOKEN = Nginx::TOKEN;
	protected const ROUTES = ['static', 'json', 'db-read', 'io?ms=1', 'environment'];

	/**
	 * The manual's code for a file.
	 */
	final protected static function example(string $file): string
	{
		$manual = file_get_contents(Project::checkout('docs/load-routes.md'));
		self::assertSame(1, preg_match('~^```\w+ ' . preg_quote($file) . '\n(.*?)^```$~ms', $manual, $block));

		return $block[1];
	}

	/**
	 * @return array<string, Reply> by route
	 */
	final protected static function assertRoutesAnswer(string $base): array
	{
		$replies = [];
		foreach (self::ROUTES as $route) {
			$reply = $replies[$route] = Reply::to("$base/bench/$route", self::TOKEN);
			self::assertSame(200, $reply->status, "$route: $reply->body");
			self::assertSame('no-store, private', $reply->headers['cache-control']);
			$type = $route === 'static' ? 'text/plain' : 'application/json';
			self::assertStringStartsWith($type, $reply->headers['content-type']);
			self::assertArrayNotHasKey('set-cookie', $reply->headers);
		}
		self::assertSame("Hello from Tally.\n", $replies['static']->body);
		self::assertSame(range(1, 25), array_column($replies['json']->json()['items'], 'id'));
		self::assertCount(20, $replies['db-read']->json()['rows']);
		self::assertSame(['ms' => 1], $replies['io?ms=1']->json());
		self::assertSame(1, $replies['environment']->json()['tally']);
		self::assertSame(400, Reply::to("$base/bench/io?ms[]=1", self::TOKEN)->status);

		return $replies;
	}

	/**
	 * Each request that may not have a route fares as it does on a path that is none.
	 */
	final protected static function assertRoutesAreHidden(string $base): void
	{
		$seen = static fn (Reply $reply): array => [$reply->status, array_keys($reply->headers), $reply->body];
		$requests = [[null, 'GET'], [strrev(self::TOKEN), 'GET'], [self::TOKEN, 'POST'], [null, 'OPTIONS']];
		foreach ($requests as [$token, $method]) {
			self::assertSame(
				$seen(Reply::to("$base/other/static", $token, $method)),
				$seen(Reply::to("$base/bench/static", $token, $method)),
			);
		}
	}

	final protected function useAutoloader(string $file = 'php-lib/entry/autoload.php'): void
	{
		$this->project->write('vendor/autoload.php', '<?php require_once ' . var_export(Project::checkout($file), true) . ';');
	}
}
