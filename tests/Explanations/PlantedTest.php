<?php declare(strict_types = 1);

namespace Tally\Tests\Explanations;

use PHPUnit\Framework\Attributes\Group;
use Tally\Tests\Support\Project;
use Tally\Tests\Support\TestCase;

/**
 * Plants slowdowns in copies of real libraries, and expects each explanation to start with the culprit.
 */
#[Group('slow')]
final class PlantedTest extends TestCase
{
	private const LIBRARIES = [
		'Brick\Math' => 'brick/math/src',
		'League\CommonMark' => 'league/commonmark/src',
		'League\Config' => 'league/config/src',
		'Masterminds' => 'masterminds/html5/src',
		'PhpParser' => 'nikic/php-parser/lib/PhpParser',
		'Symfony\Component\Yaml' => 'symfony/yaml',
		'Twig' => 'twig/twig/src',
	];

	public function testTheCulpritComesFirst(): void
	{
		$slowdowns = self::slowdowns();
		$this->copyWorkloads(array_unique(array_column($slowdowns, 'workload')));
		self::assertExitCode(0, $this->project->tally(['run', '--accept', '--profile', '--output=old']));

		$missed = [];
		while ($slowdowns !== []) {
			// One run takes a slowdown for each workload.
			$workloads = array_map(static fn (Slowdown $slowdown): string => $slowdown->workload, $slowdowns);
			$round = array_intersect_key($slowdowns, array_unique($workloads));
			$slowdowns = array_diff_key($slowdowns, $round);
			$cases = $this->countWith($round);
			foreach ($round as $name => $slowdown) {
				$case = $cases[$slowdown->workload];
				self::assertSame(['slower', 'growth'], [$case['status'], $case['explanation']['basis'] ?? null], $name);
				$named = array_column($case['explanation']['functions'], 'name');
				if (!in_array($named[0], [$slowdown->method, ...$slowdown->builtIns], true)) {
					$missed[$name] = $named;
				}
			}
		}

		self::assertSame([], $missed);
	}

	/**
	 * @return array<string, Slowdown>
	 */
	private static function slowdowns(): array
	{
		return [
			'a slower built-in' => new Slowdown('CommonMarkBench', 'League\CommonMark\Util\Xml::escape', <<<'PHP'
				return \implode('', \array_map(static fn ($c) => \htmlspecialchars($c, \ENT_COMPAT), \mb_str_split($string)));
				PHP, ['htmlspecialchars', 'mb_str_split']),
			'a lost cache of settings' => new Slowdown('CommonMarkBench', 'League\Config\Configuration::get', <<<'PHP'
				$this->invalidate();
				PHP),
			'an extra walk of the tree' => new Slowdown('CommonMarkBench', 'League\CommonMark\Node\Node::appendChild', <<<'PHP'
				for ($sibling = $this->firstChild(); $sibling !== null; $sibling = $sibling->next()) {
					if ($sibling === $child) {
						break;
					}
				}
				for ($above = $this; $above !== null; $above = $above->parent());
				PHP),
			'a lost cache of globals' => new Slowdown('TwigBench', 'Twig\Environment::getGlobals', '$this->resetGlobals();'),
			'more garbage' => new Slowdown('TwigBench', 'Twig\Extension\CoreExtension::capitalize', <<<'PHP'
				for ($i = 0; $i < 12; $i++) {
					$trace = new \stdClass();
					$trace->context = [$trace, $string, $charset];
				}
				PHP),
			'an extra loop' => new Slowdown('PhpParserBench', 'PhpParser\ParserAbstract::getAttributes', <<<'PHP'
				for ($length = 0, $at = $tokenStartPos; $at <= $tokenEndPos; $at++) {
					$length += \strlen($this->tokens[$at]->text);
				}
				PHP),
			'reflection in a recursion' => new Slowdown('PhpParserBench', 'PhpParser\NodeTraverser::traverseNode', <<<'PHP'
				(new \ReflectionObject($node))->getMethods();
				PHP, ['ReflectionClass::getMethods']),
			'a pattern' => new Slowdown('YamlBench', 'Symfony\Component\Yaml\Parser::getCurrentLineIndentation', <<<'PHP'
				preg_match('/^ */', $this->currentLine, $spaces);
				return \strlen($spaces[0]);
				PHP, ['preg_match']),
			'a search for a lookup' => new Slowdown('HtmlBench', 'Masterminds\HTML5\Elements::isA', <<<'PHP'
				if (!in_array($name, array_keys(static::$html5 + static::$mathml + static::$svg))) {
					return false;
				}
				PHP, ['in_array', 'array_keys']),
			'a needless conversion' => new Slowdown('DecimalsBench', 'Brick\Math\BigDecimal::plus', <<<'PHP'
				$that = BigDecimal::of((string) $that);
				PHP),
			'exceptions for control flow' => new Slowdown('YamlBench', 'Symfony\Component\Yaml\Inline::parseTag', <<<'PHP'
				try {
					throw new ParseException('No tag.');
				} catch (ParseException) {
				}
				PHP),
			'a copy of the rest' => new Slowdown('HtmlBench', 'Masterminds\HTML5\Parser\Scanner::doCharsUntil', <<<'PHP'
				$rest = substr($this->data, $this->char);
				PHP, ['substr']),
			'work that is done twice' => new Slowdown('DecimalsBench', 'Brick\Math\Internal\Calculator::divRound', <<<'PHP'
				$this->divQR($a, $b);
				PHP),
			'a collection' => new Slowdown('PhpParserBench', 'PhpParser\NodeVisitor\NameResolver::addNamespacedName', <<<'PHP'
				gc_collect_cycles();
				PHP, ['gc_collect_cycles']),
			'a template for each call' => new Slowdown('TwigBench', 'Twig\Extension\CoreExtension::cycle', <<<'PHP'
				if ($position % 20 === 0) {
					(new \Twig\Environment(new \Twig\Loader\ArrayLoader()))->createTemplate("{{ $position }}")->render();
				}
				PHP),
		];
	}

	/**
	 * @param array<string> $workloads
	 */
	private function copyWorkloads(array $workloads): void
	{
		foreach ($workloads as $workload) {
			$source = file_get_contents(Project::checkout("benchmarks/Workloads/$workload.php"));
			$this->project->write("benchmarks/$workload.php", $source);
		}
		foreach (self::LIBRARIES as $namespace => $source) {
			$copy = $this->project->path(self::pathOf($namespace));
			is_dir(dirname($copy)) || mkdir(dirname($copy), 0755, true);
			self::assertExitCode(0, $this->project->run(['cp', '-R', Project::checkout("vendor/$source"), $copy]));
		}
		$this->project->write('tally.php', "<?php return Tally\Configuration::create()->withBootstrap('bootstrap.php');");
		$this->project->write('others.php', '<?php require ' . var_export(Project::checkout('vendor/autoload.php'), true) . ';');
		$this->project->write('bootstrap.php', <<<'PHP'
			<?php

			namespace Tally\Benchmarks\Input;

			final class Sizes
			{
				public static function of(int $library, int $long): iterable
				{
					yield 'half' => [intdiv($library, 2), 1];
				}
			}

			require __DIR__ . '/others.php';
			spl_autoload_register(static function (string $class): void {
				$file = __DIR__ . '/lib/' . strtr($class, '\\', '/') . '.php';
				if (is_file($file)) {
					require $file;
				}
			}, prepend: true);
			PHP);
	}

	/**
	 * @param array<string, Slowdown> $slowdowns
	 * @return array<string, array<mixed>> the cases of the report, by workload
	 */
	private function countWith(array $slowdowns): array
	{
		$originals = $filters = [];
		foreach ($slowdowns as $slowdown) {
			$file = self::pathOf($slowdown->className()) . '.php';
			$originals[$file] = $this->project->read($file);
			$this->project->write($file, $slowdown->plantIn($originals[$file]));
			$filters[] = "--filter=$slowdown->workload";
		}
		$result = $this->project->tally(['run', '--baseline=old', '--format=json', ...$filters]);
		self::assertExitCode(1, $result);
		array_map($this->project->write(...), array_keys($originals), $originals);
		$cases = $result->json()['cases'];

		return array_combine(preg_replace('~.*\\\\|::.*~', '', array_column($cases, 'id')), $cases);
	}

	private static function pathOf(string $name): string
	{
		return 'lib/' . strtr($name, '\\', '/');
	}
}
