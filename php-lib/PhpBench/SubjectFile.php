<?php declare(strict_types = 1);

namespace Tally\PhpBench;

use PhpToken;

/**
 * Tells which classes of a file may have subjects, without running it: PHPBench's folders also hold scripts and fixtures.
 *
 * @internal
 */
final class SubjectFile
{
	/**
	 * @param string $name the file's, without ".php"
	 * @return list<string> the first class, which is the one that PHPBench takes, and that named like the file
	 */
	public static function classesIn(string $code, string $name, Settings $settings): array
	{
		$isCode = static fn (PhpToken $token): bool => !$token->isIgnorable();
		$tokens = array_values(array_filter(PhpToken::tokenize($code), $isCode));
		$classes = [];
		$namespace = '';
		$mayHaveSubjects = stripos($code, 'Subject') !== false;
		foreach (array_slice($tokens, 0, -1) as $index => $token) {
			$next = $tokens[$index + 1];
			if ($token->is(T_NAMESPACE)) {
				$namespace = $next->is('{') ? '' : "$next->text\\";
			} elseif ($token->is(T_CLASS) && $next->is(T_STRING) && ($classes === [] || $next->text === $name)) {
				$classes[] = $namespace . $next->text;
			} elseif ($token->is(T_FUNCTION)) {
				$mayHaveSubjects = $mayHaveSubjects || $next->is('&') || str_starts_with($next->text, 'bench')
					|| preg_match($settings->subjectPattern, $next->text) === 1;
			} elseif ($classes !== [] && $token->is([T_EXTENDS, T_USE]) && !$next->is('(')) {
				$mayHaveSubjects = true;
			}
		}

		return $mayHaveSubjects ? $classes : [];
	}
}
