<?php declare(strict_types = 1);

namespace Tally\Launcher;

/**
 * Tells a user of another system than Linux how to run the same command in a container.
 *
 * @internal
 */
final readonly class Container
{
	private const IMAGE = 'php:' . PHP_MAJOR_VERSION . '.' . PHP_MINOR_VERSION . '-cli';
	private const PROJECT = '/app';
	private const PACKAGE = '/tally';
	private const INSTALL = 'apt-get update -qq >&2 && apt-get install -y -qq --no-install-recommends';

	/** Their values are no paths, so a backslash in one stays. */
	private const TEXT_OPTIONS = ['--filter', '--header', '-H', '--body', '--token', '--dsn', '--eval', '-e', '--setup'];

	/**
	 * The paths are absolute, and written as the system writes them.
	 *
	 * @param string $system as PHP_OS_FAMILY names it
	 * @param string $root the folder that the container needs to see
	 * @param string $folder the working directory, which lies in the root
	 * @param string $script the one that was started
	 * @param string $home the package
	 * @param bool $isBuilt whether the package brings all builds that the image needs
	 */
	public function __construct(
		private string $system,
		private string $root,
		private string $folder,
		private string $script,
		private string $home,
		private bool $isBuilt,
	) {
	}

	/**
	 * @param string $machine as uname names it
	 */
	public static function around(string $folder, string $script, string $home, string $system, string $machine): self
	{
		$platform = in_array(strtolower($machine), ['arm64', 'aarch64'], true) ? 'linux-aarch64' : 'linux-x86_64';
		// The paths of a patch start at the repository.
		$root = self::closestWith('.git', $folder) ?? self::closestWith('composer.json', $folder) ?? $folder;

		return new self($system, $root, $folder, $script, $home, Release::servesUsualPhp($home, $platform));
	}

	/**
	 * @param list<string> $arguments the user's
	 */
	public function advice(array $arguments): string
	{
		$name = $this->system === 'Darwin' ? 'macOS' : $this->system;
		$quote = $this->isWindows() ? self::forPowerShell(...) : self::forSh(...);
		$command = implode(' ', array_map($quote, $this->command($arguments)));

		return "Tally cannot count on $name: its engine is built on Valgrind's core for Linux.\n"
			. 'This runs your command in a Linux container' . ($this->isWindows() ? ', from PowerShell' : '') . ":\n\n"
			. "  $command\n\n"
			. self::caveat(new Invocation($arguments));
	}

	private static function caveat(Invocation $invocation): string
	{
		return match ($invocation->command) {
			'load' => 'In the container, a server on this computer is at host.docker.internal, not at localhost.',
			'machine' => 'It rates the virtual machine that runs the container.',
			default => 'Numbers belong to one environment. '
				. 'To accept those of CI, run "git apply" on the patch at the end of its report.',
		};
	}

	private static function closestWith(string $entry, string $folder): ?string
	{
		return match (true) {
			file_exists("$folder/$entry") => $folder,
			dirname($folder) === $folder => null,
			default => self::closestWith($entry, dirname($folder)),
		};
	}

	/**
	 * @param list<string> $arguments
	 * @return list<string>
	 */
	private function command(array $arguments): array
	{
		$options = ['-v', "$this->root:" . self::PROJECT, '-w', $this->inside($this->folder) ?? self::PROJECT];
		$script = $this->inside($this->script);
		if ($script === null || $this->inside($this->home) === null) {
			array_push($options, '-v', "$this->home:" . self::PACKAGE . ':ro');
			$script = self::PACKAGE . '/bin/tally';
		}
		$tally = ['php', $script];
		foreach ($arguments as $index => $argument) {
			$isText = array_intersect([strstr($argument, '=', true), $arguments[$index - 1] ?? ''], self::TEXT_OPTIONS) !== [];
			$tally[] = $isText ? $argument : $this->translate($argument);
		}
		$invocation = new Invocation($arguments);
		if ($invocation->makesRequests()) {
			array_push($options, '-e', 'TALLY_LOAD_TOKEN', ...($invocation->command === 'machine' ? ['-e', 'TALLY_DSN'] : []));
		}
		if (!$this->isBuilt) {
			array_push($options, '-v', 'tally-cache:/root/.cache/tally');
		}
		$packages = implode(' ', $this->packages($invocation));
		if ($packages !== '') {
			$tally = ['sh', '-c', self::INSTALL . " $packages >&2 && exec " . implode(' ', array_map(self::forSh(...), $tally))];
		}

		return ['docker', 'run', '--rm', '--init', ...$options, self::IMAGE, ...$tally];
	}

	/**
	 * @return list<string> what the image lacks
	 */
	private function packages(Invocation $invocation): array
	{
		return [
			...($this->isBuilt ? [] : ['valgrind', 'libuv1-dev', 'libjansson-dev', 'libsqlite3-dev']),
			...(!$this->isBuilt && $invocation->makesRequests() ? ['libcurl4-openssl-dev', 'libssl-dev'] : []),
			...($invocation->command === 'machine' ? ['sysbench', 'fio'] : []),
		];
	}

	/**
	 * A path is an argument, the value of an option, or what follows the format in a report's.
	 */
	private function translate(string $argument): string
	{
		preg_match('~^((?:--[\w-]+=)?(?:\w\w+:)?)(.*)$~sD', $argument, $match);
		[$prefix, $value] = [$match[1] ?? '', $match[2] ?? ''];

		return $prefix . ($this->inside($value) ?? $this->withSlashes($value));
	}

	/**
	 * @return string|null the container's name for a path in the root
	 */
	private function inside(string $path): ?string
	{
		$path = $this->withSlashes($path);
		$root = rtrim($this->withSlashes($this->root), '/');
		$isInside = substr_compare("$path/", "$root/", 0, strlen($root) + 1, case_insensitive: $this->isWindows()) === 0;

		return $isInside ? self::PROJECT . substr($path, strlen($root)) : null;
	}

	private function withSlashes(string $path): string
	{
		return $this->isWindows() ? strtr($path, '\\', '/') : $path;
	}

	private function isWindows(): bool
	{
		return $this->system === 'Windows';
	}

	/**
	 * Not escapeshellarg(), which drops bytes that the locale lacks, and on Windows quotes for cmd.
	 */
	private static function forSh(string $word): string
	{
		return preg_match('~^[\w/.:-][\w/.:=,@+-]*$~D', $word) === 1 ? $word : "'" . str_replace("'", "'\\''", $word) . "'";
	}

	/**
	 * PowerShell also takes typographic quotes for quotes, and splits a bare word such as -a.b.
	 */
	private static function forPowerShell(string $word): string
	{
		return preg_match('~^(-\w+|(--)?[a-z/][\w/.:=-]*)$~iD', $word) === 1
			? $word
			: "'" . preg_replace("~'|\u{2018}|\u{2019}|\u{201A}|\u{201B}~", '$0$0', $word) . "'";
	}
}
