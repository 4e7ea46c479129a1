<?php declare(strict_types = 1);

namespace Tally\Tests\Support;

use Tally\Launcher\Files;

/**
 * A temporary folder in which the real bin/tally runs as it would for a user.
 */
final readonly class Project
{
	private string $root;

	/**
	 * @param string $name the start of the folder's name
	 */
	public function __construct(string $name = 'tally-test')
	{
		$this->root = realpath(sys_get_temp_dir()) . "/$name-" . bin2hex(random_bytes(6));
		mkdir($this->root, 0755);
	}

	/**
	 * The checkout under test, or a path in it.
	 */
	public static function checkout(string $path = ''): string
	{
		return rtrim(dirname(__DIR__, 2) . "/$path", '/');
	}

	public function path(string $path = ''): string
	{
		return rtrim("$this->root/$path", '/');
	}

	/**
	 * Creates the file's folders too.
	 */
	public function write(string $path, string $text): self
	{
		$folder = dirname($this->path($path));
		if (!is_dir($folder)) {
			mkdir($folder, 0755, true);
		}
		file_put_contents($this->path($path), $text);

		return $this;
	}

	public function read(string $path): string
	{
		return file_get_contents($this->path($path));
	}

	/**
	 * @param list<string> $args
	 * @param array<string, string|null> $env changes to the environment; null removes a variable
	 */
	public function tally(array $args, array $env = []): Result
	{
		return $this->start($args, $env)->wait();
	}

	/**
	 * @param list<string> $args
	 * @param array<string, string|null> $env
	 */
	public function start(array $args, array $env = []): Run
	{
		return new Run([PHP_BINARY, self::checkout('bin/tally'), ...$args], $this->root, $env + $this->environment());
	}

	/**
	 * Runs any other command in the project.
	 *
	 * @param list<string> $command
	 * @param array<string, string|null> $env
	 */
	public function run(array $command, array $env = []): Result
	{
		return (new Run($command, $this->root, $env + $this->environment()))->wait();
	}

	public function remove(): void
	{
		Files::remove($this->root);
		Files::remove($this->dataHome());
	}

	/**
	 * Its XDG_DATA_HOME, which lies outside it and does not exist at first.
	 */
	public function dataHome(): string
	{
		return "$this->root.data";
	}

	/**
	 * @return array<string, string>
	 */
	private function environment(): array
	{
		return ['XDG_DATA_HOME' => $this->dataHome()];
	}
}
