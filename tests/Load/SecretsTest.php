<?php declare(strict_types = 1);

namespace Tally\Tests\Load;

use FilesystemIterator;
use RecursiveDirectoryIterator;
use RecursiveIteratorIterator;

final class SecretsTest extends LoadTestCase
{
	public function testNoSecretIsShownOrWritten(): void
	{
		$server = new LoggingServer();
		$inputs = $this->newProject()->write('body', 'HUSH-body-file')->write('headers', 'X-File: HUSH-header-file');
		$host = substr($server->origin, strlen('http://'));
		$inputs->write('tally.php', <<<PHP
			<?php
			return Tally\Configuration::create()->withApp('http://me:HUSH-with-app@$host')->withRoutes([
				new Tally\Route(
					'mine',
					'http://me:HUSH-route-password@$host/?key=HUSH-route-query&status=500',
					headers: ['X-Key' => 'HUSH-route-header'],
					body: 'HUSH-route-body',
				),
			]);
			PHP);
		symlink($inputs->path('tally.php'), $this->project->path('linked.php'));
		$temporary = $this->newProject();
		$env = ['TALLY_LOAD_TOKEN' => 'HUSH-variable', 'TMPDIR' => $temporary->path()];
		$runs = [
			'given' => [0, [
				"http://me:HUSH-password@$host/?key=HUSH-query&HUSH-word#HUSH-fragment",
				'--app', "HTTP://me:HUSH-app@$host", '--token', 'HUSH-token', '--filter=json', '--filter=key',
				'-H', 'X-A: HUSH-short', '-HX-B: HUSH-joined', '--header=X-C: HUSH-long', '--body=HUSH-body',
			]],
			'files' => [1, [
				"me:HUSH-bare@$host?status=500&key=HUSH-bare-query", 'http://me:HUSH-unreached@127.0.0.1:1/?HUSH-unreached',
				'--body-file', $inputs->path('body'), '-H', '@' . $inputs->path('headers'), '--format=json',
			]],
			'configured' => [1, ['--config=linked.php', '--filter=json', '--filter=mine']],
		];

		$seen = [];
		foreach ($runs as $name => [$exitCode, $args]) {
			$result = $this->load([...$args, "--save=$name.json", "--output=$name.html"], $env);
			self::assertExitCode($exitCode, $result);
			$seen[$name] = $result->describe();
		}
		foreach (['history', 'history export', 'history export --format=csv', 'report', 'graph'] as $line) {
			$seen[$line] = $this->project->tally(explode(' ', $line))->describe();
		}
		unlink($this->project->path('linked.php'));
		foreach ([$this->project->path(), $this->project->dataHome(), $temporary->path()] as $folder) {
			$tree = new RecursiveDirectoryIterator($folder, FilesystemIterator::SKIP_DOTS);
			foreach (new RecursiveIteratorIterator($tree) as $file) {
				$seen["$file"] = file_get_contents("$file");
			}
		}

		$sent = json_encode($server->requests());
		foreach (['query', 'token', 'variable', 'joined', 'body-file', 'header-file', 'route-header', 'route-body'] as $secret) {
			self::assertStringContainsString("HUSH-$secret", $sent);
		}
		self::assertStringContainsString('tally load ', $seen['history export']);
		self::assertSame([], array_keys(preg_grep('~HUSH~i', $seen)));
	}
}
