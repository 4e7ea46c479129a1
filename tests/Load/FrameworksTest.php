<?php declare(strict_types = 1);

namespace Tally\Tests\Load;

use PHPUnit\Framework\Attributes\Group;
use Tally\Tests\Support\Project;

/**
 * The manual's examples in real applications, behind nginx. Each has sessions, CSRF protection and a catch-all route.
 */
#[Group('slow')]
final class FrameworksTest extends RoutesTestCase
{
	public function testLaravel(): void
	{
		Servers::need(is_file('/usr/share/php/Illuminate/Foundation/Application.php'), 'Laravel');
		$this->install('laravel', ['app/AppServiceProvider.php' => 'AppServiceProvider.php', 'config/services.php' => null]);
		$this->useAutoloader();
		$this->project->write('bootstrap/cache/.keep', '')->write('database.sqlite', '')->write('.env', '');
		$server = $this->serve(['opcache.revalidate_freq' => '0'], ['env[TALLY_LOAD_TOKEN]' => '$UNSET_IN_TESTS']);
		self::assertSame('The application', Reply::to("$server->url/bench/static", self::TOKEN)->body);

		$this->project->write('.env', 'TALLY_LOAD_TOKEN=' . self::TOKEN);
		foreach (['config:cache', 'route:cache'] as $command) {
			self::assertExitCode(0, $this->project->run([PHP_BINARY, 'artisan', $command], ['TALLY_LOAD_TOKEN' => null]));
		}
		$this->assertRoutesPassOnlyTheKernel($server);
	}

	public function testSymfony(): void
	{
		$this->install('symfony', ['config/services.yaml' => null]);
		$this->useAutoloader('vendor/autoload.php');
		$server = $this->serve();

		$this->assertRoutesPassOnlyTheKernel($server);
		self::assertSame(401, Reply::to("$server->url/private/bench/static")->status);
		self::assertRoutesAnswer("$server->url/private");
	}

	public function testPsr15(): void
	{
		$this->useAutoloader('vendor/autoload.php');
		$this->install('psr15', ['public/index.php' => 'pipeline.php']);
		$server = $this->serve();

		self::assertRoutesAnswer("$server->url/shop");
		$this->assertLoadPasses($server);
		self::assertRoutesAreHidden($server->url);
		self::assertSame('The application', Reply::to("$server->url/bench/static")->body);
	}

	/**
	 * @param array<string, string|null> $examples for each file, the name of the example that goes into it, if that differs
	 */
	private function install(string $application, array $examples): void
	{
		self::assertExitCode(0, $this->project->run(['cp', '-R', Project::checkout("tests/fixtures/load/$application/."), '.']));
		mkdir($this->project->path('sessions'));
		foreach ($examples as $file => $name) {
			$example = static fn (): string => self::example($name ?? $file);
			$text = preg_replace_callback("~(//|#) The manual's example\n~", $example, $this->project->read($file));
			$this->project->write($file, $text);
		}
	}

	private function serve(array $ini = [], array $pool = []): Nginx
	{
		return new Nginx(2, $ini, $this->project->path('public/index.php'), $pool);
	}

	private function assertRoutesPassOnlyTheKernel(Nginx $server): void
	{
		$sessions = $this->sessions();
		$headers = array_column(self::assertRoutesAnswer($server->url), 'headers');
		self::assertSame(array_fill(0, 5, 'tally'), array_column($headers, 'x-route'));
		self::assertSame(['0', '0', '1', '0', '1'], array_column($headers, 'x-connections'));
		self::assertRoutesAnswer("$server->url/index.php/shop");
		$this->assertLoadPasses($server);
		self::assertSame($sessions, $this->sessions());

		$page = Reply::to("$server->url/bench/static");
		self::assertSame([200, 'The application'], [$page->status, $page->body]);
		self::assertArrayHasKey('set-cookie', $page->headers);
		self::assertSame($sessions + 1, $this->sessions());
		self::assertSame(419, Reply::to("$server->url/bench/static", self::TOKEN, 'POST')->status);
		self::assertRoutesAreHidden($server->url);
	}

	private function assertLoadPasses(Nginx $server): void
	{
		$options = ['--phase=100ms', '--max-connections=2', '--io-delay=5ms', '--format=json'];
		$result = $this->project->tally(['load', "--app=$server->url", ...$options], ['TALLY_LOAD_TOKEN' => self::TOKEN]);

		self::assertExitCode(0, $result);
		$report = $result->json();
		self::assertSame(['static', 'json', 'db-read', 'io'], array_column($report['routes'], 'name'));
		self::assertSame([2, 'sqlite'], [$report['workers'], $report['server']['database']['engine']]);
	}

	private function sessions(): int
	{
		return count(glob($this->project->path('sessions/*')));
	}
}
