<?php declare(strict_types = 1);

namespace Tally\Machine;

use PDO;
use PDOException;
use RuntimeException;
use Tally\Launcher\PackageManager;
use Tally\Launcher\Platform;
use Tally\Launcher\User;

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
			$version = $pdo->getAttribute(PDO::ATTR_SERVER_VERSION);
			$pdo->exec('CREATE TEMPORARY TABLE tally_machine_trial (id INTEGER)');
		} catch (PDOException $exception) {
			$need = 'The DSN needs a dbname, and its user the right to create a temporary table there.';

			return ['problem' => "$need\n" . $dsn->mask($exception->getMessage())];
		} catch (RuntimeException $exception) {
			return ['problem' => $exception->getMessage()];
		}
		$version = is_string($version) ? $version : '';
		// What follows the number is the builder's to choose. Old clients see "5.5.5-" before MariaDB's.
		preg_match('~^(?:5\.5\.5-)?([\d.]+)~', $version, $number);

		return [
			'engine' => str_contains($version, 'MariaDB') ? 'mariadb' : $dsn->driver(),
			'version' => $number[1] ?? 'unknown',
			'distance' => $dsn->distance(),
		];
	}
}
