<?php declare(strict_types = 1);

namespace Tally\Suite;

use CompileError;
use Error;
use ReflectionClass;
use Tally\Exception\InvalidBenchmarkException;
use Tally\Process\Channel;
use Tally\Process\Failure;
use Tally\Process\UserCode;
use Throwable;

/**
 * Loads the files of the suite, and reports each benchmark or what is wrong with it.
 *
 * @internal
 */
final class Discovery
{
	/** @var array<class-string, true> links can give one file several paths */
	private array $reported = [];

	public function __construct(private readonly Policies $policies, private Ledger $ledger)
	{
	}

	public function report(string $file): void
	{
		Channel::send('loading', ['file' => $file]);
		self::reportMistakes(function () use ($file): void {
			foreach ($this->load($file) as $class) {
				self::reportMistakes(fn () => $this->reportClass($class, $file));
			}
		});
	}

	/**
	 * @param ReflectionClass<object> $class
	 */
	private function reportClass(ReflectionClass $class, string $file): void
	{
		if ($class->isAbstract() || $class->isTrait() || $class->isInterface() || isset($this->reported[$class->name])) {
			return;
		}
		$this->reported[$class->name] = true;
		$benchmarkClass = new BenchmarkClass($class);
		foreach ($benchmarkClass->methods as $method) {
			self::reportMistakes(function () use ($benchmarkClass, $method, $file): void {
				$benchmark = new Benchmark($benchmarkClass, $method);
				Channel::send('benchmark', ['file' => $file] + $benchmark->export($this->policies, $this->ledger));
			});
		}
	}

	/**
	 * @return list<ReflectionClass<object>> the classes named like the file: one for each namespace, at most
	 */
	private function load(string $file): array
	{
		$name = basename($file, '.php');
		$path = (string) realpath($file);
		if (!is_readable($path)) {
			throw new InvalidBenchmarkException('The file cannot be read.', $file, 0);
		}
		self::compile($path);
		$classes = [];
		foreach (self::namespacesIn($path) as $namespace) {
			$class = "$namespace\\$name";
			if (class_exists($class, false) || trait_exists($class, false) || interface_exists($class, false)) {
				$classes[] = new ReflectionClass($class);
			}
		}
		$own = array_filter($classes, static fn (ReflectionClass $class): bool => $class->getFileName() === $path);

		return array_values($own) ?: throw new InvalidBenchmarkException(
			$classes === []
				? "The file must declare a class named like it, $name."
				: "The class {$classes[0]->name} is declared in {$classes[0]->getFileName()} too.",
			$file,
			1,
		);
	}

	private static function compile(string $path): void
	{
		try {
			UserCode::load($path);
		} catch (Error $error) {
			$message = ucfirst($error->getMessage());
			if (preg_match('~^(Class|Interface) ".*" not found$~', $message) === 1) {
				$message .= '. Make it known to Composer\'s autoloader, or load it in the file of withBootstrap().';
			} elseif (!$error instanceof CompileError) {
				throw $error;
			}

			throw new InvalidBenchmarkException($message, $error->getFile(), $error->getLine());
		}
	}

	/**
	 * A word in a comment that only looks like a namespace does no harm: it has no class from this file.
	 * Going through all declared classes instead would take time that grows with the square of the suite.
	 *
	 * @return array<string>
	 */
	private static function namespacesIn(string $path): array
	{
		$pattern = '~\bnamespace(?=(?:\s|/\*.*?\*/|(?://|#)[^\n]*)++([\w\x80-\xff\\\\]+))~is';
		preg_match_all($pattern, (string) file_get_contents($path), $found);

		return array_unique(array_map(strtolower(...), ['', ...$found[1]]));
	}

	/**
	 * One mistake does not hide the next, so that a single run names them all.
	 *
	 * @param callable(): void $step
	 */
	private static function reportMistakes(callable $step): void
	{
		try {
			$step();
		} catch (Throwable $thrown) {
			Channel::send('mistake', Failure::describe($thrown));
		}
	}
}
