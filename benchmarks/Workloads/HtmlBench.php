<?php declare(strict_types = 1);

namespace Tally\Benchmarks\Workloads;

use Masterminds\HTML5;
use Tally\Attribute\Before;
use Tally\Attribute\DataProvider;
use Tally\Benchmarks\Input\Sizes;
use Tally\Benchmarks\Input\Words;

/**
 * Parses a page with masterminds/html5, which builds it in libxml, and writes it out again.
 */
final class HtmlBench
{
	private string $html = '<!DOCTYPE html><title>Articles</title>';

	/**
	 * @return iterable<string, array{int, int}>
	 */
	public static function sizes(): iterable
	{
		return Sizes::of(library: 100, long: 1050);
	}

	#[Before]
	public function prepare(int $articles, int $seed): void
	{
		$words = new Words($seed);
		for ($article = 0; $article < $articles; $article++) {
			$this->html .= "<article class='{$words->phrase(2)}' id=a$article><h2>{$words->phrase(4)}</h2>"
				. "<p>{$words->phrase(20)} &amp; <a href=\"/{$words->phrase(2, '/')}\">{$words->word()}</a>"
				. "<ul><li>{$words->phrase(3)}<li><em>{$words->phrase(3)}</em></ul></article>\n";
		}
	}

	#[DataProvider('sizes')]
	public function benchRoundTrip(int $articles, int $seed): string
	{
		$html5 = new HTML5();

		return $html5->saveHTML($html5->loadHTML($this->html));
	}
}
