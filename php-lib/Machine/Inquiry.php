<?php declare(strict_types = 1);

namespace Tally\Machine;

use PDOException;
use RuntimeException;
use Tally\Launcher\PackageManager;
use Tally\Launcher\Platform;
use Tally\Launcher\User;
use Tally\Load\Database;

/**
 * Answers the questions of orchestrator/machine/needs.c.
 *
 * @internal
 */
final readonly class Inquiry
{
	/**
	 * @return array<string, string>
	 */
	public static function install(string $prerequisite): array
	{
		return ['command' => PackageManager::of(Platform::release())->command([$prerequisite], User::current()->id === 0)];
	}

	/**
	 * @return array<string, string>
	 */
	public static function database(): array
	{
		$dsn = Dsn::fromEnvironment();
		try {
			$pdo = $dsn->connect();
			$pdo->exec('CREATE TEMPORARY TABLE tally_machine_trial (id INTEGER)');
		} catch (PDOException $exception) {
			$need = 'The DSN needs a dbname, and its user the right to create a temporary table there.';

			return ['problem' => "$need\n" . $dsn->mask($exception->getMessage())];
		} catch (RuntimeException $exception) {
			return ['problem' => $exception->getMessage()];
		}
		$server = (new Database($pdo))->describe();

		return [
			'engine' => $server['engine'] ?? $dsn->driver(),
			'version' => $server['version'] ?? 'unknown',
			'distance' => $dsn->distance(),
		];
	}
}
