<?php declare(strict_types = 1);

namespace Tally\Benchmarks\Workloads;

use Tally\Attribute\Before;
use Tally\Attribute\DataProvider;
use Tally\Benchmarks\Input\Sizes;
use Tally\Benchmarks\Input\Words;
use Twig\Environment;
use Twig\Loader\ArrayLoader;
use Twig\TemplateWrapper;

/**
 * Renders a catalogue with Twig. The templates are compiled beforehand, as they are in production.
 */
final class TwigBench
{
	private const LAYOUT = '<title>{% block title %}{% endblock %}</title><main>{% block body %}{% endblock %}</main>';
	private const PAGE = <<<'TWIG'
		{% extends 'layout' %}
		{% macro tag(name) %}<a href="/tags/{{ name|url_encode }}">{{ name|capitalize }}</a>{% endmacro %}
		{% block title %}{{ products|length }} products{% endblock %}
		{% block body %}
			{% for product in products %}
				<article class="{{ cycle(['odd', 'even'], loop.index0) }}" title="{{ product.name|e('html_attr') }}">
					<h2>{{ loop.index }}. {{ product.name|title }}</h2>
					{% if product.stock > 0 %}{{ (product.cents / 100)|number_format(2) }}{% else %}sold out{% endif %}
					<p>{{ product.text|slice(0, 60)|nl2br }}</p>
					{% for name in product.tags|sort %}{{ _self.tag(name) }}{% endfor %}
				</article>
			{% endfor %}
		{% endblock %}
		TWIG;

	private TemplateWrapper $page;

	/** @var list<object> */
	private array $products = [];

	/**
	 * @return iterable<string, array{int, int}>
	 */
	public static function sizes(): iterable
	{
		return Sizes::of(library: 740, long: 8300);
	}

	#[Before]
	public function prepare(int $products, int $seed): void
	{
		$this->page = (new Environment(new ArrayLoader(['layout' => self::LAYOUT, 'page' => self::PAGE])))->load('page');
		$words = new Words($seed);
		for ($product = 0; $product < $products; $product++) {
			$this->products[] = (object) [
				'name' => $words->phrase(2, ' & '),
				'text' => $words->phrase(4) . "\n<" . $words->word() . '>',
				'cents' => $words->number(100, 999_999),
				'stock' => $words->number(0, 5),
				'tags' => [$words->word(), $words->word(), $words->word()],
			];
		}
	}

	#[DataProvider('sizes')]
	public function benchRender(int $products, int $seed): string
	{
		return $this->page->render(['products' => $this->products]);
	}
}
