<?php declare(strict_types = 1);

namespace Tally\Tests\Load;

use Tally\Tests\Support\Project;
use Tally\Tests\Support\Run;
use Tally\Tests\Support\TestCase;

/**
 * Real nginx with PHP-FPM on loopback, in a temporary folder. They stop with stop(), or when the object is dropped.
 *
 * /static.txt is a file. Every other path goes to the front controller, which by default has the standard routes on
 * SQLite, and answers 404 to the rest. No URL here ends with a slash.
 */
final class Nginx
{
	/** The pool has it as TALLY_LOAD_TOKEN. */
	public const TOKEN = 'token-of-the-nginx-in-tests';

	/** HTTP/1.1. */
	public readonly string $url;

	/** TLS, with HTTP/2 and HTTP/1.1. The certificate is for 127.0.0.1 and localhost. */
	public readonly string $tlsUrl;

	/** HTTP/2 without TLS, for a client that knows it beforehand. */
	public readonly string $http2Url;

	/** The file with the certificate of the authority that signed the server's. */
	public readonly string $authority;

	/** Its public/ is the document root. */
	public readonly Project $folder;

	private ?Run $fpm = null;

	private ?Run $nginx = null;

	/**
	 * @param array<string, string> $ini PHP's settings in the pool
	 * @param string|null $frontController the path of a script to use instead of the default
	 * @param array<string, string> $pool FPM's own settings, like "pm" or "env[NAME]"
	 * @param string $keepAlive how long a connection may be idle after an answer of PHP
	 */
	public function __construct(
		int $workers = 4,
		array $ini = [],
		?string $frontController = null,
		array $pool = [],
		private readonly string $keepAlive = '75s',
	) {
		$nginx = Servers::program('nginx');
		$fpm = Servers::program(basename(max(glob('/usr/sbin/php-fpm*') ?: ['php-fpm'])));
		$this->folder = (new Project('tally-nginx'))->write('public/static.txt', "Hello from nginx.\n");
		$this->authority = $this->folder->path('authority.pem');
		$this->makeCertificates();
		foreach ($ini as $name => $value) {
			$pool["php_admin_value[$name]"] = $value;
		}
		$this->startFpm($fpm, $workers, $pool);
		$frontController ??= $this->writeFrontController();

		[$this->nginx, $ports] = Servers::onFreePorts(
			3,
			function (int ...$ports) use ($nginx, $frontController): Run {
				$this->configureNginx($frontController, ...$ports);

				return new Run([$nginx, '-p', $this->folder->path(), '-c', 'nginx.conf', '-e', 'stderr'], $this->folder->path());
			},
			fn (): bool => is_file($this->folder->path('nginx.pid')),
		);
		$this->url = "http://127.0.0.1:$ports[0]";
		$this->tlsUrl = "https://127.0.0.1:$ports[1]";
		$this->http2Url = "http://127.0.0.1:$ports[2]";
	}

	public function __destruct()
	{
		$this->stop();
	}

	/**
	 * What nginx and FPM have complained of, with PHP's errors.
	 */
	public function log(): string
	{
		return $this->nginx?->stderr() . $this->folder->read('fpm.log');
	}

	public function stop(): void
	{
		Servers::stop($this->nginx);
		Servers::stop($this->fpm);
		$this->nginx = $this->fpm = null;
		$this->folder->remove();
	}

	private function makeCertificates(): void
	{
		$request = ['openssl', 'req', '-x509', '-newkey', 'ec', '-pkeyopt', 'ec_paramgen_curve:P-256', '-nodes', '-days', '2'];
		$authority = ['-subj', '/CN=Test authority', '-keyout', 'authority.key', '-out', 'authority.pem'];
		$server = [
			'-subj', '/CN=localhost', '-keyout', 'server.key', '-out', 'server.pem',
			'-CA', 'authority.pem', '-CAkey', 'authority.key',
			'-addext', 'subjectAltName=IP:127.0.0.1,DNS:localhost', '-addext', 'basicConstraints=CA:FALSE',
		];
		foreach ([$authority, $server] as $arguments) {
			$made = $this->folder->run([...$request, ...$arguments]);
			TestCase::assertSame(0, $made->exitCode, $made->describe());
		}
	}

	private function writeFrontController(): string
	{
		$autoload = var_export(Project::checkout('php-lib/entry/autoload.php'), true);
		$this->folder->write('public/index.php', <<<PHP
			<?php
			require $autoload;
			if (!(new Tally\Load\Routes(fn () => new PDO('sqlite:' . __DIR__ . '/../database.sqlite')))->serve()) {
				http_response_code(404);
			}
			PHP);

		return $this->folder->path('public/index.php');
	}

	/**
	 * @param array<string, string> $pool
	 */
	private function startFpm(string $program, int $workers, array $pool): void
	{
		$pool += [
			'listen' => $this->folder->path('fpm.sock'),
			'listen.backlog' => '4096',
			'pm' => 'static',
			'pm.max_children' => (string) $workers,
			'env[TALLY_LOAD_TOKEN]' => self::TOKEN,
		];
		$lines = array_map(static fn (string $name, string $value): string => "$name = \"$value\"\n", array_keys($pool), $pool);
		$root = $this->folder->path();
		$this->folder
			->write('fpm.log', '')
			->write('pools/www.conf', "[www]\n" . implode($lines))
			->write('fpm.conf', "[global]\nerror_log = $root/fpm.log\ninclude = $root/pools/*.conf\n");
		// The machine's FPM may have profilers that its command line has not.
		$this->fpm = new Run([
			$program, '--nodaemonize', '--allow-to-run-as-root', '--fpm-config', $this->folder->path('fpm.conf'),
			'-d', 'xdebug.mode=off', '-d', 'pcov.enabled=0', '-d', 'opcache.file_update_protection=0',
		], $this->folder->path(), ['PHP_INI_SCAN_DIR' => null, 'PHPRC' => null]);
		$this->fpm->waitUntil(fn (): bool => str_contains($this->folder->read('fpm.log'), 'ready to handle connections'));
	}

	private function configureNginx(string $frontController, int $plain, int $tls, int $http2): void
	{
		$user = posix_geteuid() === 0 ? 'user root;' : '';
		$this->folder->write('nginx.conf', <<<CONF
			$user
			daemon off;
			pid nginx.pid;
			error_log stderr;
			events { worker_connections 1000; }
			http {
				access_log off;
				keepalive_requests 100000000;
				client_body_temp_path temporary;
				fastcgi_temp_path temporary;
				proxy_temp_path temporary;
				scgi_temp_path temporary;
				uwsgi_temp_path temporary;
				server {
					listen 127.0.0.1:$plain;
					listen 127.0.0.1:$tls ssl http2;
					listen 127.0.0.1:$http2 http2;
					ssl_certificate server.pem;
					ssl_certificate_key server.key;
					root public;
					location = /static.txt {
					}
					location / {
						keepalive_timeout $this->keepAlive;
						fastcgi_pass "unix:{$this->folder->path('fpm.sock')}";
						fastcgi_param SCRIPT_FILENAME "$frontController";
						fastcgi_param SCRIPT_NAME /index.php;
						fastcgi_param REQUEST_METHOD \$request_method;
						fastcgi_param REQUEST_URI \$request_uri;
						fastcgi_param QUERY_STRING \$query_string;
						fastcgi_param CONTENT_TYPE \$content_type;
						fastcgi_param CONTENT_LENGTH \$content_length;
						fastcgi_param SERVER_PROTOCOL \$server_protocol;
						fastcgi_param SERVER_NAME \$host;
						fastcgi_param SERVER_PORT \$server_port;
						fastcgi_param REMOTE_ADDR \$remote_addr;
						fastcgi_param HTTPS \$https if_not_empty;
					}
				}
			}
			CONF);
	}
}
