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
}
