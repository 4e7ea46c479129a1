<?php declare(strict_types = 1);

namespace Tally\Benchmarks\Small;

use Tally\Attribute\DataProvider;

final class ConcatenateBench
{
	/**
	 * @return iterable<string, array{int}>
	 */
	public static function sizes(): iterable
	{
		foreach (range(10, 100, 10) as $size) {
			yield "size-$size" => [$size];
		}
	}

	#[DataProvider('sizes')]
	public function benchConcatenate(int $size): string
	{
		$html = '';
		for ($row = 0; $row < $size; $row++) {
			$html .= "<li id=\"row-$row\">" . $row * 3 . '</li>';
		}

		return $html;
	}
}
