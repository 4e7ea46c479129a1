<?php declare(strict_types = 1);

namespace Tally\Launcher;

/**
 * How each family of distributions installs the prerequisites.
 *
 * @internal
 */
enum PackageManager: string
{
	case Apt = 'apt-get install -y';
	case Dnf = 'dnf install -y';
	case Apk = 'apk add';
	case Pacman = 'pacman -S --needed';
	case Zypper = 'zypper install -y';

	/**
	 * @param string $release the text of /etc/os-release
	 */
	public static function of(string $release): self
	{
		preg_match('~^ID(?:_LIKE)?=.*\b(fedora|rhel|alpine|arch|suse)\b~m', $release, $match);

		return match ($match[1] ?? null) {
			'fedora', 'rhel' => self::Dnf,
			'alpine' => self::Apk,
			'arch' => self::Pacman,
			'suse' => self::Zypper,
			default => self::Apt,
		};
	}

	/**
	 * @param list<string> $prerequisites
	 */
	public function command(array $prerequisites, bool $isRoot): string
	{
		$sudo = $isRoot ? '' : 'sudo ';
		// Container images come without package lists.
		$update = $this === self::Apt ? "{$sudo}apt-get update && " : '';
		$packages = array_map(fn (string $name): string => $this->packages()[$name] ?? $name, $prerequisites);

		return $update . $sudo . $this->value . ' ' . implode(' ', $packages);
	}

	/**
	 * @return array<string, string> for the prerequisites whose package has another name
	 */
	private function packages(): array
	{
		return match ($this) {
			self::Apt => [
				'gcc' => 'gcc libc6-dev',
				'libuv' => 'libuv1-dev',
				'jansson' => 'libjansson-dev',
				'sqlite3' => 'libsqlite3-dev',
				'pdo_sqlite' => 'php' . PHP_MAJOR_VERSION . '.' . PHP_MINOR_VERSION . '-sqlite3',
				'pdo_pgsql' => 'php' . PHP_MAJOR_VERSION . '.' . PHP_MINOR_VERSION . '-pgsql',
				'pdo_mysql' => 'php' . PHP_MAJOR_VERSION . '.' . PHP_MINOR_VERSION . '-mysql',
				'libcurl' => 'libcurl4-openssl-dev',
				'libssl' => 'libssl-dev',
				'phpize' => 'php' . PHP_MAJOR_VERSION . '.' . PHP_MINOR_VERSION . '-dev',
			],
			self::Dnf => [
				'pkg-config' => 'pkgconf-pkg-config',
				'valgrind' => 'valgrind-devel valgrind-tools-devel',
				'libuv' => 'libuv-devel',
				'jansson' => 'jansson-devel',
				'sqlite3' => 'sqlite-devel',
				'pdo_sqlite' => 'php-pdo',
				'pdo_pgsql' => 'php-pgsql',
				'pdo_mysql' => 'php-mysqlnd',
				'fio' => 'fio fio-engine-libaio',
				'libcurl' => 'libcurl-devel',
				'libssl' => 'openssl-devel',
				'phpize' => 'php-devel',
			],
			self::Apk => [
				'gcc' => 'gcc musl-dev',
				'pkg-config' => 'pkgconf',
				'valgrind' => 'valgrind-dev',
				'libuv' => 'libuv-dev',
				'jansson' => 'jansson-dev',
				'sqlite3' => 'sqlite-dev',
				'pdo_sqlite' => 'php' . PHP_MAJOR_VERSION . PHP_MINOR_VERSION . '-pdo_sqlite',
				'pdo_pgsql' => 'php' . PHP_MAJOR_VERSION . PHP_MINOR_VERSION . '-pdo_pgsql',
				'pdo_mysql' => 'php' . PHP_MAJOR_VERSION . PHP_MINOR_VERSION . '-pdo_mysql',
				'libcurl' => 'curl-dev',
				'libssl' => 'openssl-dev',
				'phpize' => 'php' . PHP_MAJOR_VERSION . PHP_MINOR_VERSION . '-dev',
			],
			self::Pacman => [
				'pkg-config' => 'pkgconf',
				'sqlite3' => 'sqlite',
				'pdo_sqlite' => 'php-sqlite',
				'pdo_pgsql' => 'php-pgsql',
				'pdo_mysql' => 'php',
				'libcurl' => 'curl',
				'libssl' => 'openssl',
				'phpize' => 'php',
			],
			self::Zypper => [
				'valgrind' => 'valgrind-devel',
				'libuv' => 'libuv-devel',
				'jansson' => 'libjansson-devel',
				'sqlite3' => 'sqlite3-devel',
				'pdo_sqlite' => 'php' . PHP_MAJOR_VERSION . '-sqlite',
				'pdo_pgsql' => 'php' . PHP_MAJOR_VERSION . '-pgsql',
				'pdo_mysql' => 'php' . PHP_MAJOR_VERSION . '-mysql',
				'libcurl' => 'libcurl-devel',
				'libssl' => 'libopenssl-devel',
				'phpize' => 'php' . PHP_MAJOR_VERSION . '-devel',
			],
		};
	}
}
