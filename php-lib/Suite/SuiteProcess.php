<?php declare(strict_types = 1);

namespace Tally\Suite;

use Tally\Accept\Rewriter;
use Tally\Checksum\Checksums;
use Tally\Configuration;
use Tally\Hooks;
use Tally\PhpBench\Dialect;
use Tally\PhpBench\Settings;
use Tally\Process\Channel;
use Tally\Process\Failure;
use Tally\Process\UserCode;
use Throwable;

/**
 * The one process that loads the whole suite. It answers what only PHP can answer.
 *
 * @internal
 * @phpstan-import-type Numbers from Rewriter
 * @phpstan-import-type Proposal from Rewriter
 */
final class SuiteProcess
{
	private Configuration $configuration;

	private Policies $policies;

	private Ledger $ledger;

	private bool $namedArguments;

	private Settings $phpBench;

	private ?string $autoload;

	public function answerRequests(): void
	{
		while (($request = Channel::receive()) !== null && $request['type'] !== 'end') {
			try {
				$answer = $this->answer($request);
				Hooks\leave_if_forked(0);
				Channel::send('answer', $answer);
			} catch (Throwable $thrown) {
				Hooks\leave_if_forked(255);
				Channel::send('failed', Failure::describe($thrown));
			}
		}
	}

	/**
	 * @param array<mixed> $request
	 * @return array<string, mixed>
	 */
	private function answer(array $request): array
	{
		/**
		 * @var array{type: 'configure', autoload: string|null, file: string|null, scanDirectory: string|null}
		 *     |array{type: 'discover', bootstrap: string|null, on: string|null, files: list<string>, named?: list<string>,
		 *         params: list<string>, describesDataSets: bool, chains?: list<string>}
		 *     |array{type: 'compose', bootstrap: string|null, setupFile: string, setup: string, codes: list<string>}
		 *     |array{type: 'routes'}
		 *     |array{type: 'check', selected: list<array{int, string|null}>}
		 *     |array{type: 'rewrite', numbers: list<Numbers>, stale: list<int>, presets: list<Proposal>}
		 *     |array{type: 'checksum', benchmarks: list<array{class-string, string}>}
		 *     |array{type: 'match', pattern: string, ids: list<string>}
		 *     |array{type: 'tolerate', cases: list<array{int, float|null, float|null, float|null}>} $request
		 */
		return match ($request['type']) {
			'configure' => $this->configure($request['autoload'], $request['file'], $request['scanDirectory']),
			'discover' => $this->discover(
				$request['bootstrap'],
				$request['on'],
				$request['files'],
				$request['named'] ?? [],
				new Variation($request['params'], $request['describesDataSets']),
				isset($request['chains']) ? new Chains($request['chains']) : null,
			),
			'compose' => self::compose($request['bootstrap'], $request['setupFile'], $request['setup'], $request['codes']),
			'routes' => $this->configuration->exportRoutes(),
			'check' => $this->rewriter()->check($request['selected']),
			'rewrite' => $this->rewriter()->rewrite($request['numbers'], $request['stale'], $request['presets']),
			'checksum' => ['checksums' => array_map((new Checksums())->of(...), $request['benchmarks'])],
			'match' => self::match($request['pattern'], $request['ids']),
			'tolerate' => ['allowed' => array_map($this->policies->allowedDifferences(...), $request['cases'])],
		};
	}

	/**
	 * @return array<string, mixed>
	 */
	private function configure(?string $autoload, ?string $file, ?string $scanDirectory): array
	{
		// A PHP that the user's code starts must find the user's ini files, not our copies.
		if (function_exists('putenv')) {
			putenv('PHP_INI_SCAN_DIR' . ($scanDirectory === null ? '' : "=$scanDirectory"));
		}
		$memoryLimit = ini_parse_quantity((string) ini_get('memory_limit'));
		// The limit is meant for one case. Here it must hold the whole suite, yet still end an endless recursion.
		ini_set('memory_limit', (string) max($memoryLimit, 4 * 1024 ** 3));
		// PHPBench's bootstrap file expects to be the first that requires it.
		$this->autoload = $autoload;
		UserCode::load($file !== null && ConfigurationFile::isJson($file) ? null : $autoload);
		$configuration = $this->configuration = $file === null ? Configuration::create() : ConfigurationFile::load($file);
		$this->phpBench = $configuration->phpBench() ?? Settings::without($file);
		$this->phpBench->exportEnvironment();
		UserCode::load($this->phpBench->hasBootstrap ? null : $autoload);
		$this->policies = new Policies($configuration);
		$settings = $configuration->export();
		$this->namedArguments = $settings['namedArguments'] === true;

		return ['memoryIsUnlimited' => $memoryLimit < 0] + $settings;
	}

	private function rewriter(): Rewriter
	{
		return new Rewriter($this->ledger, $this->namedArguments);
	}

	/**
	 * @param list<string> $files
	 * @param list<string> $named those of them that were named, and not found by a search
	 * @return array<string, mixed>
	 */
	private function discover(
		?string $bootstrap,
		?string $on,
		array $files,
		array $named,
		Variation $variation,
		?Chains $chains,
	): array {
		UserCode::load($bootstrap);
		UserCode::load($this->autoload);
		$this->phpBench->noteIgnoredKeys($variation->describesDataSets);
		$dialect = new Dialect($this->phpBench, isForTiming: $variation->describesDataSets);
		$discovery = new Discovery($this->policies, $this->ledger = new Ledger($on), $variation, $dialect, $chains);
		$isNamed = array_flip($named);
		foreach ($files as $file) {
			$discovery->report($file, isset($isNamed[$file]));
		}
		$chains?->report($this->policies, $this->ledger, $variation);

		return ['policies' => $this->policies->descriptions()];
	}

	/**
	 * @param list<string> $codes
	 * @return array<string, mixed>
	 */
	private static function compose(?string $bootstrap, string $setupFile, string $setup, array $codes): array
	{
		UserCode::load($bootstrap);

		return OneLiners::compose($setupFile, $setup, $codes);
	}

	/**
	 * @param list<string> $ids
	 * @return array<string, mixed>
	 */
	private static function match(string $pattern, array $ids): array
	{
		$problem = null;
		set_error_handler(static function (int $level, string $message) use (&$problem): bool {
			$problem = str_replace('preg_grep(): ', '', $message);

			return true;
		});
		$matches = preg_grep($pattern, $ids);
		restore_error_handler();
		if ($problem === null && preg_last_error() !== PREG_NO_ERROR) {
			$problem = preg_last_error_msg();
		}

		return $matches === false || $problem !== null ? ['problem' => $problem] : ['matches' => array_keys($matches)];
	}
}
