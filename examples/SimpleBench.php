<?php declare(strict_types = 1);

namespace Tally\Examples;

/**
 * The least that a benchmark needs: a file, a class and a method with the right names.
 */
final class SimpleBench
{
	public function benchWordCount(): int
	{
		return str_word_count(str_repeat('count me in ', 200));
	}
}
