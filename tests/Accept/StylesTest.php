<?php declare(strict_types = 1);

namespace Tally\Tests\Accept;

use Closure;
use PHPUnit\Framework\Attributes\DataProvider;
use Tally\Tests\Support\Project;

/**
 * Each file in fixtures/accept is a benchmark whose lines are marked as in a diff: "-" before accepting, "+" after it.
 */
final class StylesTest extends AcceptTestCase
{
	public static function savedForms(): iterable
	{
		yield 'as it is' => [static fn (string $code): string => $code];
		yield 'spaces' => [static fn (string $code): string => str_replace("\t", '  ', $code)];
		yield 'CRLF' => [static fn (string $code): string => str_replace("\n", "\r\n", $code)];
		yield 'no final newline' => [rtrim(...)];
		yield 'Latin-1 and a closing tag' => [static fn (string $code): string => "$code// caf\xE9\n?>\n"];
	}

	#[DataProvider('savedForms')]
	public function testOnlyAttributesAndImportsChange(Closure $save): void
	{
		$before = $after = [];
		foreach (glob(Project::checkout('tests/fixtures/accept/*.txt')) as $fixture) {
			$path = basename($fixture, '.txt') . '.php';
			$before[$path] = $save(preg_replace('~^\+.*\n|^[ -]~m', '', file_get_contents($fixture)));
			$after[$path] = $save(preg_replace('~^-.*\n|^[ +]~m', '', file_get_contents($fixture)));
		}

		self::assertSame($after, $this->acceptFiles($before));
	}

	public function testTheNameIsSpelledInFullWhereNoImportCanStand(): void
	{
		$files = [
			'ABench.php' => '<?php declare(ticks=1) { class ABench { function benchIt() {} } }',
			'BBench.php' => '<?php declare(ticks=1): class BBench { function benchIt() {} } enddeclare;',
			'CBench.php' => '<?php declare(strict_types=1) ?><?php class CBench { function benchIt() {} }',
			'DBench.php' => '<?php namespace App ?><?php class DBench { function benchIt() {} }',
			'EBench.php' => '<?php use App\Other ?><?php class EBench { function benchIt() {} }',
		];
		$attribute = '#[\Tally\Attribute\Expected(' . self::NUMBERS . ')]';

		self::assertSame(str_replace('function', "$attribute function", $files), $this->acceptFiles($files));
	}
}
