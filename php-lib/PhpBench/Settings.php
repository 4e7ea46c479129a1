<?php declare(strict_types = 1);

namespace Tally\PhpBench;

use Tally\Configuration;
use Tally\Exception\InvalidBenchmarkException;
use Tally\Exception\InvalidSettingException;

/**
 * What phpbench.json says.
 *
 * @internal
 */
final class Settings
{
	/** The keys that give every subject a default, with the attribute that each stands for. */
	private const DEFAULTS = [
		'revs' => 'Revs', 'iterations' => 'Iterations', 'warmup' => 'Warmup', 'timeout' => 'Timeout', 'assert' => 'Assert',
		'retry_threshold' => 'RetryThreshold', 'executor' => 'Executor', 'format' => 'Format', 'output_mode' => 'OutputMode',
		'time_unit' => 'OutputTimeUnit',
	];

	/** These change nothing about a measurement, or matter only together with something that is named elsewhere. */
	private const WITHOUT_EFFECT = '~^(\$schema|annotation_import_use|executors|remote_script_\w+|(core\.)?profiles)$~D';

	private const OF_REPORTS = '~^((runner\.)?(progress\w*|env_\w+)|(report|expression|console|storage)\..*|reports|outputs)$~D';

	/** @var list<Tag> */
	public array $defaults = [];

	/** @var array<string, string> */
	public array $environment = [];

	/** @var list<string> the keys that Tally does not act on */
	private array $ignored = [];

	private ?string $filePattern = null;

	public string $subjectPattern = '{^bench}';

	public bool $readsAnnotations = true;

	public bool $readsAttributes = true;

	public bool $hasBootstrap = false;

	/** @var list<string> */
	private array $paths = [];

	/**
	 * @param string|null $file null for PHPBench's classes in a project that has no such configuration
	 * @param string|null $shadow a tally.php that is read in its place
	 */
	public function __construct(public readonly ?string $file, private readonly ?string $shadow = null)
	{
	}

	public static function without(?string $tallyFile): self
	{
		return new self(null, $tallyFile);
	}

	/**
	 * For the providers, which run in this process.
	 */
	public function exportEnvironment(): void
	{
		foreach ($this->environment as $name => $value) {
			putenv("$name=$value");
			$_SERVER[$name] = $_ENV[$name] = $value;
		}
	}

	public function noteIgnoredKeys(bool $isForTiming): void
	{
		// What only shapes PHPBench's report of times is no loss to a count.
		$matters = static fn (string $key): bool => $isForTiming || preg_match(self::OF_REPORTS, $key) !== 1;
		$keys = array_filter($this->ignored, $matters);
		if ($keys !== []) {
			Notes::add(basename((string) $this->file) . ': Tally does not use "' . implode('", "', $keys) . '".');
		}
	}

	/**
	 * Call it for a class of PHPBench's.
	 */
	public function noteUnreadFile(): void
	{
		foreach ($this->shadow === null ? [] : ['phpbench.json', 'phpbench.json.dist'] as $name) {
			if (is_file(dirname((string) $this->shadow) . "/$name")) {
				$tallys = basename((string) $this->shadow);
				$start = "Configuration::fromPhpBench(__DIR__ . '/$name')";
				Notes::add("$name is not read, since there is $tallys. Start that with $start.");

				return;
			}
		}
	}

	/**
	 * Whether a search takes the file. One that is written for Tally needs only its own kind of name.
	 */
	public function wants(string $file, string $code): bool
	{
		return $this->filePattern === null || preg_match($this->filePattern, basename($file)) === 1
			|| (str_ends_with($file, 'Bench.php') && str_contains($code, 'Tally\\'));
	}

	public function read(Configuration $configuration): Configuration
	{
		$file = (string) $this->file;
		foreach (JsonFile::read($file) as $key => $value) {
			try {
				$configuration = $value === null ? $configuration : $this->apply($configuration, (string) $key, $value);
			} catch (InvalidSettingException $problem) {
				throw new InvalidBenchmarkException("\"$key\": {$problem->getMessage()}", $file, 0);
			}
		}

		return $configuration;
	}

	/**
	 * Whether a class with no attribute of either tool is PHPBench's. A project may have Tally's own beside them.
	 */
	public function covers(string $file): bool
	{
		if ($this->file === null) {
			return false;
		}
		foreach ($this->paths ?: [dirname($this->file)] as $path) {
			if (str_starts_with("$file/", rtrim((string) realpath($path), '/') . '/')) {
				return true;
			}
		}

		return !str_ends_with($file, 'Bench.php');
	}

	private function apply(Configuration $configuration, string $key, mixed $value): Configuration
	{
		// Before version 1.0 the keys had no prefix.
		$name = str_starts_with($key, 'runner.') ? substr($key, strlen('runner.')) : $key;
		switch ($name) {
			case 'bootstrap':
				$this->hasBootstrap = Values::text($value) !== '';

				return $this->hasBootstrap ? $configuration->withBootstrap($this->path(Values::text($value))) : $configuration;
			case 'path':
				$this->paths = array_merge(...array_map($this->pathsLike(...), Values::texts($value)));

				return $configuration->withPaths($this->paths);
			case 'php_config':
				return $configuration->withIniEntries(self::iniEntries($value));
		}
		match ($name) {
			'php_env' => $this->environment = self::environment($value),
			'file_pattern' => $this->filePattern = FilePattern::toRegex(Values::text($value)),
			'subject_pattern' => $this->subjectPattern = Values::regex('{' . Values::text($value) . '}'),
			'annotations' => $this->readsAnnotations = Values::flag($value),
			'attributes' => $this->readsAttributes = Values::flag($value),
			default => $this->applyOther($key, $name, $value),
		};

		return $configuration;
	}

	private function applyOther(string $key, string $name, mixed $value): bool
	{
		if (isset(self::DEFAULTS[$name])) {
			foreach ($name === 'assert' ? Values::texts($value) : [$value] as $one) {
				$this->defaults[] = Tag::of(self::DEFAULTS[$name], [$one], isAttribute: true);
			}
		} elseif ($value !== false && $value !== [] && preg_match(self::WITHOUT_EFFECT, $name) !== 1) {
			$this->ignored[] = $key;
		}

		return true;
	}

	private function path(string $path): string
	{
		return str_starts_with($path, '/') ? $path : dirname((string) $this->file) . "/$path";
	}

	/**
	 * @return list<string>
	 */
	private function pathsLike(string $pattern): array
	{
		$path = $this->path($pattern);
		$matches = file_exists($path) || str_contains($path, "\0") ? [] : glob($path, GLOB_BRACE);

		return $matches ?: [$path];
	}

	/**
	 * @return list<string>
	 */
	private static function iniEntries(mixed $settings): array
	{
		$entries = [];
		foreach (Values::map($settings) as $name => $values) {
			foreach (is_array($values) ? $values : [$values] as $value) {
				$entries[] = "$name=" . Values::scalar($value);
			}
		}

		return $entries;
	}

	/**
	 * @return array<string, string>
	 */
	private static function environment(mixed $variables): array
	{
		$environment = array_map(Values::scalar(...), Values::map($variables));
		foreach ($environment as $name => $value) {
			if (preg_match('~^[^=\0]+$~D', $name) !== 1 || str_contains($value, "\0")) {
				throw new InvalidSettingException("\"$name\" cannot be a variable of the environment.");
			}
		}

		return $environment;
	}
}
