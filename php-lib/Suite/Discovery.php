<?php declare(strict_types = 1);

namespace Tally\Suite;

use CompileError;
use Error;
use ReflectionClass;
use Tally\Exception\InvalidBenchmarkException;
use Tally\PhpBench\Dialect;
use Tally\PhpBench\Subject;
use Tally\PhpBench\SubjectFile;
use Tally\PhpBench\Subjects;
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

	public function __construct(
		private readonly Policies $policies,
		private Ledger $ledger,
		private readonly Variation $variation,
		private readonly Dialect $dialect,
		private readonly ?Chains $chains,
	) {
	}

	public function report(string $file, bool $isNamed): void
	{
		Channel::send('loading', ['file' => $file]);
		try {
			foreach ($this->load($file, $isNamed) as $class) {
				$this->reportClass($class, $file);
			}
		} catch (Throwable $thrown) {
			self::reportMistake($thrown);
		}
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
		try {
			if ($this->chains !== null) {
				$this->offerSteps($this->chains, $class, $file);
			} elseif ($this->dialect->isPhpBench($class)) {
				$this->reportSubjects($class, $file);
			} else {
				$this->reportBenchmarks(new BenchmarkClass($class), $file);
			}
		} catch (Throwable $thrown) {
			self::reportMistake($thrown);
		}
	}

	/**
	 * A chain would not run the hooks of PHPBench's subjects.
	 *
	 * @param ReflectionClass<object> $class
	 */
	private function offerSteps(Chains $chains, ReflectionClass $class, string $file): void
	{
		if (!$this->dialect->isPhpBench($class) || Subjects::of($class, $this->dialect->settings) === []) {
			$chains->consider(new BenchmarkClass($class), $file);
		}
	}

	/**
	 * The batch leaves before a mistake, and before a provider that may crash, so that mistakes keep their order.
	 */
	private function reportBenchmarks(BenchmarkClass $class, string $file): void
	{
		$batch = new Batch($class, $file);
		foreach ($class->methods as $method) {
			try {
				$benchmark = new Benchmark($class, $method);
				if ($benchmark->provider !== null) {
					$batch->flush();
				}
				$batch->add($benchmark->export($this->policies, $this->ledger, $this->variation));
			} catch (Throwable $thrown) {
				$batch->flush();
				self::reportMistake($thrown);
			}
		}
		$batch->flush();
	}

	/**
	 * @param ReflectionClass<object> $reflection
	 */
	private function reportSubjects(ReflectionClass $reflection, string $file): void
	{
		$this->dialect->settings->noteUnreadFile();
		$subjects = Subjects::of($reflection, $this->dialect->settings);
		if ($subjects === []) {
			return;
		}
		$class = new BenchmarkClass($reflection, $subjects);
		$batch = new Batch($class, $file);
		foreach ($class->methods as $method) {
			try {
				$subject = new Subject($class, $method, $subjects[$method->name], $this->dialect);
				foreach ($subject->export($this->policies, $this->ledger) as $variant) {
					$batch->add($variant);
					$batch->flush();
				}
			} catch (Throwable $thrown) {
				self::reportMistake($thrown);
			}
		}
	}

	/**
	 * @return list<ReflectionClass<object>> by Tally's rules those named like the file: one for each namespace, at most
	 */
	private function load(string $file, bool $isNamed): array
	{
		$name = basename($file, '.php');
		$path = (string) realpath($file);
		$code = $this->ledger->snapshots->takeCode($path)
			?? throw new InvalidBenchmarkException('The file cannot be read.', $file, 0);
		$settings = $this->dialect->settings;
		$candidates = match (true) {
			$settings->file === null => array_map(static fn (string $in): string => "$in\\$name", self::namespacesIn($code)),
			$isNamed || $settings->wants($file, $code) => SubjectFile::classesIn($code, $name, $settings),
			default => [],
		};
		if ($candidates === []) {
			return [];
		}
		self::compile($path);
		$classes = [];
		foreach ($candidates as $class) {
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
	private static function namespacesIn(string $code): array
	{
		$pattern = '~\bnamespace(?=(?:\s|/\*.*?\*/|(?://|#)[^\n]*)++([\w\x80-\xff\\\\]+))~is';
		preg_match_all($pattern, $code, $found);

		return array_unique(array_map(strtolower(...), ['', ...$found[1]]));
	}

	/**
	 * One mistake does not hide the next, so that a single run names them all.
	 */
	private static function reportMistake(Throwable $thrown): void
	{
		Channel::send('mistake', Failure::describe($thrown));
	}
}
