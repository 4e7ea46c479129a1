<?php declare(strict_types = 1);

namespace Tally;

use Closure;
use SensitiveParameter;
use Tally\Attribute\MetricTolerance;
use Tally\Attribute\RelativeTolerance;
use Tally\Exception\InvalidSettingException;
use Tally\PhpBench\Settings;
use Tally\Suite\IniEntry;

/**
 * What tally.php returns. Each with…() method returns a changed copy.
 */
final class Configuration
{
	private const PATH = '~^[^\0]+$~D';

	/**
	 * @param list<string> $paths
	 * @param list<string> $iniEntries
	 * @param list<string> $environmentVariables
	 * @param list<string> $strippedExtensions
	 * @param array<mixed>|(Closure(): mixed)|null $routes
	 */
	private function __construct(
		private array $paths,
		private ?string $bootstrap,
		private array $iniEntries,
		private float $nativeSeconds,
		private float $countedSeconds,
		private TolerancePolicy $tolerance,
		private TolerancePolicy $growthTolerance,
		private bool $namedArguments,
		private array $environmentVariables,
		private array $strippedExtensions,
		private ?Settings $phpBench = null,
		private array|Closure|null $routes = null,
		private ?string $app = null,
	) {
	}

	public static function create(): self
	{
		return new self(
			paths: [],
			bootstrap: null,
			iniEntries: [],
			nativeSeconds: 60,
			countedSeconds: 30 * 60,
			tolerance: new MetricTolerance(instructions: 0.02, cycles: 0.05, memory: 0.05, cyclesAtLeast: 2000),
			growthTolerance: new RelativeTolerance(0.1),
			namedArguments: false,
			environmentVariables: ['PATH', 'HOME', 'TMPDIR', 'LANG', 'LC_ALL', 'PHPRC', 'PHP_INI_SCAN_DIR'],
			strippedExtensions: [
				'xdebug', 'pcov', 'uopz', 'blackfire', 'tideways', 'tideways_xhprof', 'xhprof', 'spx', 'excimer', 'memprof',
				'opentelemetry',
			],
		);
	}

	/**
	 * @param string $file PHPBench's configuration, like __DIR__ . '/phpbench.json'
	 */
	public static function fromPhpBench(string $file): self
	{
		// PHPBench has no limit, and its iterations can be long.
		$configuration = self::create()->withTimeLimits(10 * 60, 2 * 60 * 60);
		$configuration->phpBench = new Settings(realpath($file) ?: $file);

		return $configuration->phpBench->read($configuration);
	}

	/**
	 * @param list<string> $paths directories and files; a relative one starts at the configuration file's directory
	 */
	public function withPaths(array $paths): self
	{
		$copy = clone $this;
		$copy->paths = self::strings($paths, self::PATH, "withPaths() takes paths, like [__DIR__ . '/benchmarks']");

		return $copy;
	}

	/**
	 * @param string $file required after Composer's autoloader and before any benchmark's file
	 */
	public function withBootstrap(string $file): self
	{
		$copy = clone $this;
		[$copy->bootstrap] = self::strings([$file], self::PATH, "withBootstrap() takes a path, like __DIR__ . '/setup.php'");

		return $copy;
	}

	/**
	 * @param list<string> $entries PHP settings for the cases, as for php -d
	 */
	public function withIniEntries(array $entries): self
	{
		$copy = clone $this;
		$copy->iniEntries = self::strings(
			$entries,
			'~^[\w.-]+( *=[^\0\r\n]*)?$~D',
			"withIniEntries() takes settings, like ['memory_limit=1G']",
		);
		array_map(IniEntry::check(...), $copy->iniEntries);

		return $copy;
	}

	/**
	 * @param float $native the seconds that a case may run natively
	 * @param float $counted the seconds that it may run under the simulation
	 */
	public function withTimeLimits(float $native, float $counted): self
	{
		if (!($native > 0 && $counted > 0 && is_finite($native + $counted))) {
			throw new InvalidSettingException('withTimeLimits() takes two numbers of seconds above 0.');
		}
		$copy = clone $this;
		$copy->nativeSeconds = $native;
		$copy->countedSeconds = $counted;

		return $copy;
	}

	/**
	 * @param TolerancePolicy $policy for benchmarks with expected numbers and no policy on their method or class
	 */
	public function withTolerance(TolerancePolicy $policy): self
	{
		$copy = clone $this;
		$copy->tolerance = $policy;

		return $copy;
	}

	/**
	 * @param TolerancePolicy $policy for benchmarks with a complexity class and no policy on their method or class
	 */
	public function withGrowthTolerance(TolerancePolicy $policy): self
	{
		$copy = clone $this;
		$copy->growthTolerance = $policy;

		return $copy;
	}

	/**
	 * @param bool $named whether accept writes the data set's name as "dataSet: '…'"
	 */
	public function withNamedArguments(bool $named): self
	{
		$copy = clone $this;
		$copy->namedArguments = $named;

		return $copy;
	}

	/**
	 * @param list<string> $names the only variables that the cases get
	 */
	public function withEnvironmentVariables(array $names): self
	{
		$copy = clone $this;
		$copy->environmentVariables = self::strings(
			$names,
			'~^[^=\0]+$~D',
			"withEnvironmentVariables() takes names without values, like ['PATH', 'HOME']",
		);

		return $copy;
	}

	/**
	 * @param list<string> $names the extensions that the cases run without
	 */
	public function withStrippedExtensions(array $names): self
	{
		$copy = clone $this;
		$copy->strippedExtensions = self::strings($names, '~^[\w -]+$~D', "withStrippedExtensions() takes names, like ['pcov']");

		return $copy;
	}

	/**
	 * @param list<Route>|Closure(): iterable<Route> $routes for "tally load"; no other command calls the closure
	 */
	public function withRoutes(#[SensitiveParameter] array|Closure $routes): self
	{
		$copy = clone $this;
		$copy->routes = $routes;

		return $copy;
	}

	/**
	 * @param string $url that of the application whose standard routes "tally load" loads, as for --app
	 */
	public function withApp(#[SensitiveParameter] string $url): self
	{
		$copy = clone $this;
		$copy->app = $url;

		return $copy;
	}

	/**
	 * Apart from export(), since it holds secrets.
	 *
	 * @internal
	 * @return array<string, mixed>
	 */
	public function exportRoutes(): array
	{
		$routes = $this->routes instanceof Closure ? ($this->routes)() : $this->routes ?? [];
		$hint = "withRoutes() takes a list like [new Tally\\Route('home', 'http://localhost:8000/')]";
		if (!is_iterable($routes)) {
			throw new InvalidSettingException("$hint, but its closure returned " . get_debug_type($routes) . '.');
		}
		$exported = [];
		foreach ($routes as $route) {
			$exported[] = $route instanceof Route
				? $route->export()
				: throw new InvalidSettingException("$hint, not one with " . get_debug_type($route) . '.');
		}
		// The own server would be loaded instead, and a limit would pass for the wrong routes.
		if ($exported === [] && $this->routes !== null && $this->app === null) {
			throw new InvalidSettingException("$hint, and this one is empty.");
		}

		return ['app' => $this->app, 'routes' => $exported];
	}

	/**
	 * @internal
	 * @return array<string, mixed> what the orchestrator acts on
	 */
	public function export(): array
	{
		$given = $this->phpBench->environment ?? [];
		$entry = static fn (string $name, string $value): string => "$name=$value";

		return [
			'paths' => $this->paths,
			'bootstrap' => $this->bootstrap,
			'iniEntries' => $this->iniEntries,
			'nativeSeconds' => $this->nativeSeconds,
			'countedSeconds' => $this->countedSeconds,
			'namedArguments' => $this->namedArguments,
			'environmentVariables' => [
				...array_diff($this->environmentVariables, array_keys($given)),
				...array_map($entry, array_keys($given), $given),
			],
			'readsPhpBench' => $this->phpBench !== null,
			'strippedExtensions' => $this->strippedExtensions,
		];
	}

	/**
	 * @internal
	 */
	public function phpBench(): ?Settings
	{
		return $this->phpBench;
	}

	/**
	 * @internal
	 */
	public function tolerance(): TolerancePolicy
	{
		return $this->tolerance;
	}

	/**
	 * @internal
	 */
	public function growthTolerance(): TolerancePolicy
	{
		return $this->growthTolerance;
	}

	/**
	 * @param array<mixed> $values
	 * @return list<string>
	 */
	private static function strings(array $values, string $pattern, string $hint): array
	{
		$strings = [];
		foreach ($values as $key => $value) {
			if (is_string($key)) {
				throw new InvalidSettingException("$hint, not an array with the key \"$key\".");
			}
			if (!is_string($value) || preg_match($pattern, $value) !== 1) {
				$given = is_string($value) ? "\"$value\"" : get_debug_type($value);
				throw new InvalidSettingException("$hint, not $given.");
			}
			$strings[] = $value;
		}

		return $strings;
	}
}
