<?php declare(strict_types = 1);

namespace Tally\Tests\Watch;

use Tally\Tests\Support\TestCase;

abstract class WatchTestCase extends TestCase
{
	protected const SUM = 'SumBench::benchSum';
	protected const OTHER = 'OtherBench::benchOther';

	/**
	 * Two cases, of which one loads src/Sum.php through an autoloader that looks for files as Composer's does.
	 */
	final protected function writeProject(): void
	{
		$this->project
			->write('vendor/autoload.php', <<<'PHP'
				<?php
				spl_autoload_register(static function (string $class): void {
					if (file_exists($file = __DIR__ . "/../src/$class.php")) {
						include $file;
					}
				});
				PHP)
			->write('src/Sum.php', self::source('Sum', 100))
			->write('benchmarks/SumBench.php', self::benchmark('Sum', 'Sum::run();'))
			->write('benchmarks/OtherBench.php', self::benchmark('Other', 'str_repeat("x", 100);'));
	}

	final protected static function source(string $class, int $steps): string
	{
		return "<?php\nfinal class $class { static function run() { for (\$i = 0; \$i < $steps; \$i++); } }\n";
	}

	final protected static function benchmark(string $name, string $body, string $members = ''): string
	{
		return "<?php\n\nfinal class {$name}Bench\n{\n$members\n\tpublic function bench$name(): void\n\t{\n\t\t$body\n\t}\n}\n";
	}

	final protected static function configuration(string $calls): string
	{
		return "<?php return Tally\\Configuration::create()$calls;\n";
	}

	/**
	 * @param list<string> $ids
	 * @param array<string, mixed> $line
	 */
	final protected static function assertTells(array $ids, array $line): void
	{
		self::assertNull($line['problem']);
		self::assertSame($ids, array_keys($line['cases']));
	}

	/**
	 * @param array<string, mixed> $line
	 */
	final protected static function assertGrew(string $id, array $line): void
	{
		self::assertTells([$id], $line);
		self::assertGreaterThan($line['cases'][$id]['previous']['instructions'], $line['cases'][$id]['measured']['instructions']);
	}
}
