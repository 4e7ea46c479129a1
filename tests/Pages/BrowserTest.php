<?php declare(strict_types = 1);

namespace Tally\Tests\Pages;

use PHPUnit\Framework\Attributes\Group;

#[Group('slow')]
final class BrowserTest extends BrowserTestCase
{
	private const ROW = 21;
	private const NAMES = 'td.name';

	public function testProfilePage(): void
	{
		$this->project
			->write('benchmarks/CartBench.php', Profiles::benchmark(40))
			->write(Profiles::HOSTILE_FILE, '<?php return static fn () => range(1, 500);');
		$case = $this->open('profile', 'Total');
		$browser = $this->browser;
		self::assertSame(['Shop\CartBench::benchTotal'], $browser->texts('h1'));
		self::assertContains('{closure} ' . Profiles::HOSTILE_FILE . ':1', $browser->texts(self::NAMES));
		self::assertCount(count($case['functions']), $browser->texts(self::NAMES));

		// The last pixels of the third row are not heavy()'s until it fills the width.
		self::assertSame('all', $this->selected());
		$heavy = $this->color(0.1, 2);
		self::assertNotSame($heavy, $this->color(0.97, 2));
		$browser->click('canvas', 0.1, 2 * self::ROW + 8);
		self::assertSame('Shop\heavy', $this->selected());
		self::assertSame($heavy, $this->color(0.97, 2));
		self::assertSame(['Shop\heavy'], $browser->texts('#tip b'));
		$browser->click('#reset');
		self::assertNotSame($heavy, $this->color(0.97, 2));

		$browser->evaluate('document.querySelector("#graph").focus()');
		$browser->press('ArrowDown', 'ArrowDown', 'ArrowDown', 'ArrowRight');
		self::assertSame('str_repeat', $this->selected());
		$browser->press('ArrowLeft', 'ArrowUp', 'Enter');
		self::assertSame($heavy, $this->color(0.97, 2));
		$browser->press('Escape');
		self::assertSame('all', $this->selected());

		$browser->press('/');
		$browser->type('MD5');
		$md5 = array_column($case['functions'], null, 'name')['md5']['inclusive'];
		$share = static fn (string $metric) => sprintf('1 function, %.1f %%', 100 * $md5[$metric] / $case['total'][$metric]);
		self::assertSame(['md5'], $browser->texts(self::NAMES));
		self::assertSame([$share('instructions')], $browser->texts('#matches'));
		self::assertLessThan(128, $this->color(0.1, 2)[3]);
		self::assertSame(255, $this->color(0.1, 3)[3]);
		$browser->press('Enter');
		self::assertSame('md5', $this->selected());
		$browser->click('#metric label:last-child');
		self::assertSame([$share('cycles')], $browser->texts('#matches'));
		$browser->press('Escape');

		self::assertSame('md5', $browser->texts(self::NAMES)[0]);
		$browser->click('th:nth-child(6) button');
		$calls = array_column($case['functions'], 'calls');
		rsort($calls);
		self::assertEquals($calls, $browser->texts('td:nth-child(6)'));
		$browser->click('th:nth-child(6) button');
		self::assertEquals(array_reverse($calls), $browser->texts('td:nth-child(6)'));
		$browser->click('tr:last-child td.name button');
		self::assertStringContainsString('40 calls', $browser->texts('#frame span')[0]);

		$browser->press('Escape');
		$browser->click('#theme');
		self::assertLessThan(array_sum($heavy), array_sum($this->color(0.1, 2)));
	}

	public function testBillionsHaveTheUnitOfTheReports(): void
	{
		$this->project
			->write('old.json', json_encode(Profiles::file([[null, 'main', 1_000_000_000]])))
			->write('new.json', json_encode(Profiles::file([[null, 'main', 2_349_000_000]])));

		$this->open('diff', 'old.json', 'new.json');

		self::assertSame(['1', 'main', '+1.349B', '2.349B'], array_slice($this->browser->texts('td'), 0, 4));
	}

	public function testDiffPageWithHostileNames(): void
	{
		$hostile = ['</script>', '<!--<script>', '<img src=//x onerror=alert(1)>', '"\'&amp;\u003c${1}', '@SCRIPT@', '__proto__'];
		$same = array_map(static fn (string $name) => [0, $name, 10], $hostile);
		$title = '</title></script><img src=x>';
		$older = [[null, 'main', 0], [0, 'grows', 1000], [0, 'shrinks', 3000], [0, 'gone', 900]];
		$this->writeProfile('old.json', [...$older, ...$same], $title);
		$this->writeProfile('new.json', [[null, 'main', 0], [0, 'grows', 7000], [0, 'shrinks', 2000], ...$same], $title);
		$case = $this->open('diff', 'old.json', 'new.json');
		$browser = $this->browser;

		self::assertSame([$title], $browser->texts('h1'));
		$names = $browser->texts(self::NAMES);
		self::assertEqualsCanonicalizing(['main', 'grows', 'shrinks', 'gone', ...$hostile], $names);
		self::assertSame(array_column($case['functions'], 'name'), array_slice($names, 0, 4));
		self::assertSame(['1', 'grows', '+6.000K', '7.000K'], array_slice($browser->texts('td'), 0, 4));
		[$red, , $blue] = $this->color(0.5, 2);
		self::assertGreaterThan($blue + 50, $red);
		[$red, , $blue] = $this->color(0.9, 2);
		self::assertGreaterThan($red + 20, $blue);

		foreach (['</script>', 'gone'] as $name) {
			$browser->press('Escape', '/');
			$browser->type($name);
			$browser->click('td.name button');
			self::assertSame($name, $this->selected());
		}
		self::assertSame(['Old widths'], $browser->texts('#side label:has(:checked)'));
		self::assertStringStartsWith('900 → 0 instructions (−900) · self −900 · 1 → 0 calls', $browser->texts('#frame span')[0]);
	}

	public function testLargestProfile(): void
	{
		// One chain as deep as can be, and the other stacks below the roots that follow it.
		$stacks = [];
		for ($i = 0; $i < 200_000; $i++) {
			$stacks[] = match (true) {
				$i < 500 => [$i ? $i - 1 : null, "deep$i", 1000],
				$i < 1000 => [null, "root$i", 1],
				default => [500 + $i % 500, 'leaf' . $i % 99_000, 1 + $i % 7],
			};
		}
		$this->writeProfile('large.json', $stacks);
		$this->open('diff', 'large.json', 'large.json', '--top=1');
		$browser = $this->browser;

		self::assertSame(['Show more (99,900 left)'], $browser->texts('#more'));
		$browser->click('#more');
		self::assertCount(200, $browser->texts(self::NAMES));
		$browser->press('/');
		$browser->type('deep499');
		$browser->press('Enter');
		self::assertSame('deep499', $this->selected());
		self::assertGreaterThan(450 * self::ROW, $browser->evaluate('document.querySelector("#graph").scrollTop'));
		self::assertLessThan(1000, $browser->evaluate('document.querySelector("canvas").height'));
	}

	/**
	 * @param list<array{?int, string, int}> $stacks
	 */
	private function writeProfile(string $path, array $stacks, string ...$id): void
	{
		$this->project->write($path, json_encode(Profiles::file($stacks, ...$id)));
	}

	/**
	 * @return array<string, mixed> the case, as the command's JSON has it
	 */
	private function open(string ...$arguments): array
	{
		$result = $this->project->tally([...$arguments, '--format=json']);
		self::assertExitCode(0, $result);
		$case = $result->json()['cases'][0];
		$this->page = $this->project->path($case['page']);
		$this->browser->open($this->page);

		return $case;
	}

	private function selected(): string
	{
		return $this->browser->texts('#frame b')[0];
	}

	/**
	 * @return list<int> red, green, blue and opacity, above the text of a row
	 */
	private function color(float $across, int $row): array
	{
		$y = $row * self::ROW + 2;

		return $this->browser->evaluate(<<<JS
			(canvas => {
				const context = new OffscreenCanvas(canvas.width, canvas.height).getContext('2d');
				context.drawImage(canvas, 0, 0);
				return [...context.getImageData($across * canvas.width, $y, 1, 1).data];
			})(document.querySelector('canvas'))
			JS);
	}
}
