<?php declare(strict_types = 1);

namespace Tally\Tests\Accept;

use Random\Randomizer;

/**
 * A benchmark file in a random style.
 */
final class RandomFile
{
	private const NAMES = ['a', 'b', '10', '-3', '', 'it\'s', '"$x"', '\\', "\n", "\xFF\0", 'é', '#[A]', '?>', '*/'];

	private readonly string $indent;

	/** @var array<string, string> how the file names each of Tally's attributes */
	private array $names = [];

	public function __construct(private readonly Randomizer $random)
	{
		$this->indent = $this->pick("\t", '  ', '    ', '');
	}

	public function write(string $class): string
	{
		$imports = $this->imports();
		$members = array_map($this->benchmark(...), range(1, $this->random->getInt(1, 4)));
		$body = $imports . $this->pick('', "/** A class. */\n", "// use A;\n") . $this->pick('', 'final ') . "class $class"
			. $this->pick(' ', "\n") . "{\n" . implode($this->pick("\n", ''), $members) . "}\n";
		$code = '<?php' . $this->pick(' ', "\n", "\n\n", " // caf\xE9\n") . $this->pick('', "declare(strict_types=1);\n")
			. $this->pick($body, "namespace App;\n\n$body", "namespace A\\B; $body", "namespace {\n$body}\n")
			. $this->pick('', "?>\n");
		$code = $this->pick($code, rtrim($code));

		return str_replace("\n", $this->pick("\n", "\n", "\r\n"), $code);
	}

	private function pick(string ...$choices): string
	{
		return $choices[$this->random->getInt(0, count($choices) - 1)];
	}

	private function imports(): string
	{
		$imported = [];
		foreach (['DataProvider', 'Expected', 'ExpectedFor', 'Linear', 'Polynomial', 'Warmup'] as $class) {
			$name = $this->names[$class] = $this->pick($class, "My$class", "\\Tally\\Attribute\\$class");
			if ($name[0] !== '\\') {
				$imported[] = $name === $class ? $class : "$class as $name";
			}
		}
		$imported = $this->random->shuffleArray($imported);
		$comma = $this->pick(', ', ',', ",\n$this->indent", ", /* c */ ", ", // c\n");
		$between = $this->pick(";\nuse ", '; use ', "; // c\nuse \\", $comma) . 'Tally\Attribute\\';
		$ours = $this->pick(
			'use Tally\Attribute\\' . implode($between, $imported) . ";\n",
			'use Tally\Attribute\{' . implode($comma, $imported) . $this->pick('', $comma) . "};\n",
		);

		return $this->pick('', "use Ab\\Cd;\n", "use function Ab\\expected;\n") . ($imported === [] ? '' : $ours)
			. $this->pick('', "use Zy\\Xw;\n", "use const Zy\\Linear;\n\n");
	}

	private function benchmark(int $number): string
	{
		$names = array_slice($this->random->shuffleArray(self::NAMES), 0, 6);
		$sets = implode(', ', array_map(fn (string $name) => $this->literal($name) . ' => [1]', array_slice($names, 0, 4)));
		$provider = $this->attribute('DataProvider', ["'sets$number'"]);
		$method = "bench$number";
		switch ($this->random->getInt(0, 3)) {
			case 0:
				$attributes = [];
				break;
			case 1:
				$attributes = [$this->attribute('Expected', $this->numbers())];
				break;
			case 2:
				$numbered = fn (string $name) => $this->attribute('ExpectedFor', [$this->literal($name), ...$this->numbers()]);
				$attributes = [$provider, ...array_map($numbered, array_slice($names, $this->random->getInt(0, 6)))];
				break;
			default:
				$sets = '10 => [10], 20 => [20], 80 => [80]';
				$method = 'benchPower' . $this->random->getInt(0, 4) . "_$number";
				$presets = [$this->attribute('Linear', ["'n'"]), $this->attribute('Polynomial', ["'n'", 'degree: 3'])];
				$attributes = [$provider, $this->pick(...$presets)];
		}

		return "{$this->indent}public static function sets$number() { return [$sets]; }\n$this->indent"
			. $this->groups([...$attributes, ...array_slice([$this->attribute('Warmup', ['1'])], $this->random->getInt(0, 1))])
			. $this->pick('', 'public ', "final\npublic ") . "function $method(\$n = 1) { return " . $this->decoy() . "; }\n";
	}

	private function decoy(): string
	{
		return $this->pick('1', "'#[Expected(1)]'", '"{$n}}"', 'self::class', 'new class {function bench1(){}}', 'new Expected');
	}

	private function literal(string $text): string
	{
		return '"' . preg_replace_callback('~[^a-z\d]~', static fn (array $byte) => '\x' . bin2hex($byte[0]), $text) . '"';
	}

	/**
	 * @return list<string>
	 */
	private function numbers(): array
	{
		$numbers = $this->random->shuffleArray(["instructions: '1'", 'cycles: "9 T"', 'memory: 3 * 1024']);

		return array_slice($numbers, $this->random->getInt(0, 3));
	}

	/**
	 * @param list<string> $arguments
	 */
	private function attribute(string $class, array $arguments): string
	{
		$gap = $this->pick('', ' ', "\n$this->indent$this->indent", ' /* ,) */ ', " // ]\n");
		$list = $arguments === [] ? '' : $gap . implode(",$gap", $arguments) . $this->pick('', ',', $gap);

		return "{$this->names[$class]}($list)";
	}

	/**
	 * @param list<string> $attributes
	 */
	private function groups(array $attributes): string
	{
		$text = '';
		for ($attributes = $this->random->shuffleArray($attributes); $attributes !== [];) {
			$gap = $this->pick('', ' ', "\n$this->indent", ' /* c */ ');
			$group = array_splice($attributes, 0, $this->random->getInt(1, 3));
			$text .= "#[$gap" . implode(",$gap", $group) . $this->pick('', ',', $gap) . ']'
				. $this->pick('', ' ', "\n$this->indent", "\n$this->indent", " // c\n$this->indent", "\n/** d */\n");
		}

		return $text;
	}
}
