<?php declare(strict_types = 1);

namespace Tally\Benchmarks\Workloads;

use PhpParser\NodeTraverser;
use PhpParser\NodeVisitor\NameResolver;
use PhpParser\Parser;
use PhpParser\ParserFactory;
use Tally\Attribute\Before;
use Tally\Attribute\DataProvider;
use Tally\Benchmarks\Input\Sizes;
use Tally\Benchmarks\Input\Words;

/**
 * Parses PHP classes with nikic/php-parser, and resolves their names.
 */
final class PhpParserBench
{
	private Parser $parser;
	private string $source = "<?php\nnamespace App;\nuse Library\\Entry;\n";

	/**
	 * @return iterable<string, array{int, int}>
	 */
	public static function sizes(): iterable
	{
		return Sizes::of(library: 42, long: 510);
	}

	#[Before]
	public function prepare(int $classes, int $seed): void
	{
		$this->parser = (new ParserFactory())->createForHostVersion();
		$words = new Words($seed);
		for ($class = 0; $class < $classes; $class++) {
			$this->source .= self::declaration($class, $words);
		}
	}

	#[DataProvider('sizes')]
	public function benchParse(int $classes, int $seed): mixed
	{
		return (new NodeTraverser(new NameResolver()))->traverse($this->parser->parse($this->source) ?? []);
	}

	private static function declaration(int $number, Words $words): string
	{
		return <<<PHP
			/** {$words->phrase(8)} */
			final class {$words->phrase(2, '_')}$number extends Base implements \Countable
			{
				public function __construct(private array \$rows = ['{$words->word()}' => {$words->number(1, 99)}]) {}

				public function {$words->phrase(2, '_')}(?Entry \$entry, int ...\$limits): string
				{
					foreach (\$this->rows as \$key => \$row) {
						if (\$row > {$words->number(1, 99)} && !isset(\$limits[\$key])) {
							throw new Failure("{$words->phrase(3)} {\$key}");
						}
					}
					\$scaled = array_map(fn (\$limit) => \$limit * {$words->number(2, 9)} + 1, \$limits);

					return match (count(\$scaled)) { 0 => '{$words->word()}', default => \$entry?->{$words->word()}() };
				}
			}

			PHP;
	}
}
