<?php declare(strict_types = 1);

namespace Tally\Benchmarks\Workloads;

use League\CommonMark\GithubFlavoredMarkdownConverter;
use Tally\Attribute\Before;
use Tally\Attribute\DataProvider;
use Tally\Benchmarks\Input\Sizes;
use Tally\Benchmarks\Input\Words;

/**
 * Converts a Markdown document to HTML with league/commonmark.
 */
final class CommonMarkBench
{
	private GithubFlavoredMarkdownConverter $converter;
	private string $markdown = '';

	/**
	 * @return iterable<string, array{int, int}>
	 */
	public static function sizes(): iterable
	{
		return Sizes::of(library: 25, long: 440);
	}

	#[Before]
	public function prepare(int $sections, int $seed): void
	{
		$this->converter = new GithubFlavoredMarkdownConverter();
		$words = new Words($seed);
		for ($section = 0; $section < $sections; $section++) {
			$this->markdown .= self::section($words);
		}
	}

	#[DataProvider('sizes')]
	public function benchConvert(int $sections, int $seed): string
	{
		return $this->converter->convert($this->markdown)->getContent();
	}

	private static function section(Words $words): string
	{
		return <<<MARKDOWN
			## {$words->phrase(3)}

			{$words->phrase(12)} *{$words->phrase(2)}* and **{$words->word()}**, with `{$words->word()}()`
			at [{$words->phrase(2)}](/{$words->phrase(2, '/')} "{$words->word()}") &amp; {$words->phrase(9)}.

			- {$words->phrase(5)}
			  1. ~~{$words->word()}~~ {$words->phrase(4)}
			- [x] {$words->phrase(3)}

			> {$words->phrase(14)}

			| {$words->word()} | {$words->word()} |
			|---|--:|
			| {$words->phrase(2)} | {$words->number(1, 999)} |

			```php
			echo '{$words->phrase(4)}';
			```


			MARKDOWN;
	}
}
