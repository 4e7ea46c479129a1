<?php declare(strict_types = 1);

namespace Tally\Benchmarks\Harness;

use RuntimeException;
use Tally\Launcher\Part;

/**
 * The side without Tally: new processes for each case, under a stock Valgrind.
 */
final readonly class Reference
{
	public function __construct(private Core $core)
	{
		if (extension_loaded('xdebug') || extension_loaded('pcov')) {
			throw new RuntimeException('Turn Xdebug and PCOV off: they would slow the reference down, but not Tally.');
		}
	}

	/**
	 * @param array<string, ReferenceCase> $cases by ID
	 */
	public function measure(Workload $workload, array $cases, Tool $tool): Measurement
	{
		$seconds = 0.0;
		$instructions = [];
		foreach ($cases as $id => $case) {
			$php = self::command($workload, $case);
			// The recipe checks a case natively first. The other tools are spared that.
			if ($tool === Tool::Callgrind) {
				$seconds += $this->core->time($php, $workload->folder())[0];
			}
			$profile = (string) tempnam(sys_get_temp_dir(), 'tally-reference-');
			try {
				$seconds += $this->core->time([...$tool->command($profile), ...$php], $workload->folder())[0];
				$instructions[$id] = $tool->instructions($profile);
			} finally {
				unlink($profile);
			}
			if ($instructions[$id] === 0 && $tool !== Tool::None) {
				throw new RuntimeException("$tool->name counted nothing for $id.");
			}
		}

		return new Measurement($seconds, $instructions);
	}

	/**
	 * @return list<string>
	 */
	private static function command(Workload $workload, ReferenceCase $case): array
	{
		$hooks = realpath(Part::Hooks->output());
		$entries = ["extension=$hooks", 'opcache.file_update_protection=0', ...$workload->iniEntries()];

		return [
			PHP_BINARY,
			...array_map(static fn (string $entry): string => "-d$entry", $entries),
			(string) realpath('benchmarks/reference/case.php'),
			...$case->arguments,
		];
	}
}
