<?php declare(strict_types = 1);

namespace Tally\Benchmarks\Timing;

/**
 * Kinds of code whose times vary for different reasons.
 */
enum Work: string
{
	case Arithmetic = 'arithmetic';
	case Strings = 'strings';
	case Sorting = 'sorting';
	case Objects = 'objects';
	case Patterns = 'patterns';
	case Json = 'json';
	case Memory = 'memory';
	case Files = 'files';

	/**
	 * A file whose function work() does the same piece that many times, and nothing else.
	 */
	public function source(int $pieces): string
	{
		return "<?php\n\nfunction piece(array \$words) { {$this->piece()} }\n\n"
			. "function work(array \$words) { for (\$i = 0; \$i < $pieces; \$i++) { piece(\$words); } }\n";
	}

	private function piece(): string
	{
		return match ($this) {
			self::Arithmetic => 'for ($i = $sum = 0; $i < 50; $i++) { $sum += $i * $i % 7; } return $sum;',
			self::Strings => '$text = ""; foreach ($words as $word) { $text .= ucfirst($word) . " "; } return $text;',
			self::Sorting => 'usort($words, fn ($one, $other) => strcmp($one, $other)); return $words;',
			self::Objects => 'foreach ($words as $word) { $list = (object) ["word" => $word, "next" => $list ?? null]; }',
			self::Patterns => 'return preg_replace("/([a-f]+)(\\\\d)/", "$2$1", $words);',
			self::Json => 'return json_decode(json_encode(array_flip($words)), true);',
			self::Memory => 'return array_sum(range(1, 20000));',
			self::Files => 'return file_get_contents(__FILE__);',
		};
	}
}
