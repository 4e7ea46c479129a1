<?php declare(strict_types = 1);

namespace Tally\Benchmarks\SideBySide;

/**
 * Writes a PHPBench project of 50 subjects, whose hooks keep a log. Half of its classes have annotations.
 */
final readonly class Suite
{
	public const CLASSES = 10;
	public const WARMUP = 2;

	/** The calls in an iteration, and the code. */
	public const SUBJECTS = [
		'benchSort' => [20, '$words = $this->words; sort($words);'],
		'benchJoin' => [200, 'explode(" ", implode(" ", $this->words));'],
		'benchJson' => [50, 'json_decode(json_encode($this->words));'],
		'benchLoop' => [100, '$sum = 0; foreach ($this->words as $word) { $sum += strlen($word); }'],
		'benchOnce' => [1, 'array_map(strrev(...), $this->words);'],
	];

	public function __construct(public string $folder, public int $iterations)
	{
		mkdir("$folder/benchmarks", 0700, true);
		$settings = ['runner.path' => 'benchmarks', 'runner.file_pattern' => '*Bench.php', 'runner.iterations' => $iterations];
		file_put_contents("$folder/phpbench.json", json_encode($settings));
		for ($number = 0; $number < self::CLASSES; $number++) {
			file_put_contents("$folder/benchmarks/Words{$number}Bench.php", self::source($number));
		}
	}

	/**
	 * What the hooks have written since the last call.
	 */
	public function takeLog(): string
	{
		$log = (string) file_get_contents("$this->folder/hooks.log");
		unlink("$this->folder/hooks.log");

		return $log;
	}

	private static function source(int $number): string
	{
		$tag = static fn (string $name, string|int $value): string => $number % 2 === 0
			? "#[\\PhpBench\\Attributes\\$name(" . var_export($value, true) . ")]\n"
			: " * @$name(" . (is_int($value) ? $value : "{\"$value\"}") . ")\n";
		$block = static fn (string $tags): string => $number % 2 === 0 ? $tags : "/**\n$tags */\n";
		$head = $block($tag('BeforeClassMethods', 'open') . $tag('AfterClassMethods', 'close')
			. $tag('BeforeMethods', 'setUp') . $tag('AfterMethods', 'tearDown') . $tag('Warmup', self::WARMUP));
		$methods = '';
		foreach (self::SUBJECTS as $name => [$calls, $code]) {
			$methods .= $block($tag('Revs', $calls)) . "function $name() { \$this->calls++; $code }\n";
		}
		$words = 100 * ($number + 1);

		return <<<PHP
			<?php
			{$head}class Words{$number}Bench {
			private array \$words = [];
			private int \$calls = 0;
			static function log(\$text) { file_put_contents(__DIR__ . '/../hooks.log', "$number \$text\\n", FILE_APPEND); }
			static function open() { self::log('open'); }
			static function close() { self::log('close'); }
			function setUp() { self::log('setUp'); for (\$i = 0; \$i < $words; \$i++) { \$this->words[] = md5("\$i"); } }
			function tearDown() { self::log("tearDown after \$this->calls calls"); }
			$methods}
			PHP;
	}
}
