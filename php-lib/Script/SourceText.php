<?php declare(strict_types = 1);

namespace Tally\Script;

use Closure;
use PhpToken;
use ReflectionFunction;

/**
 * Names a closure by its own code.
 *
 * @internal
 */
final class SourceText
{
	private const LENGTH = 60;

	public static function of(Closure $closure): string
	{
		$function = new ReflectionFunction($closure);
		if (!str_contains($function->name, '{closure')) {
			return "$function->name()";
		}
		$file = (string) $function->getFileName();
		$tokens = PhpToken::tokenize(is_file($file) ? (string) file_get_contents($file) : '');
		$starts = array_filter(
			$tokens,
			static fn (PhpToken $token): bool => $token->is([T_FN, T_FUNCTION]) && $token->line === $function->getStartLine(),
		);
		$bodies = [];
		$end = 0;
		foreach (array_keys($starts) as $start) {
			if ($start >= $end) {
				[$bodies[], $end] = self::bodyAt($tokens, $start);
			}
		}

		// Nothing tells which of several on one line it is.
		return count($bodies) === 1 ? self::shorten($bodies[0]) : 'the closure on line ' . $function->getStartLine();
	}

	/**
	 * @param array<PhpToken> $tokens
	 * @return array{string, int} the text, and where it ends
	 */
	private static function bodyAt(array $tokens, int $start): array
	{
		$isArrow = $tokens[$start]->is(T_FN);
		$text = null;
		$depth = 0;
		for ($at = $start; isset($tokens[$at]); $at++) {
			$token = $tokens[$at];
			$isSign = $token->id < 256;
			$depth -= (int) ($isSign && $token->is([')', ']', '}']));
			$isEnd = $isArrow ? $depth < 0 || ($depth === 0 && $isSign && $token->is([',', ';'])) : $depth === 0;
			if ($text !== null && $isEnd) {
				break;
			}
			if ($text !== null) {
				$text .= $token->isIgnorable() ? ' ' : $token->text;
			} elseif ($depth === 0 && $token->is($isArrow ? T_DOUBLE_ARROW : '{')) {
				$text = '';
			}
			$opens = $token->is([T_CURLY_OPEN, T_DOLLAR_OPEN_CURLY_BRACES, T_ATTRIBUTE]);
			$depth += (int) ($opens || ($isSign && $token->is(['(', '[', '{'])));
		}

		return [(string) $text, $at];
	}

	private static function shorten(string $code): string
	{
		$line = trim((string) preg_replace('~[\x00-\x20]+~', ' ', $code));

		return (string) preg_replace('~^(.{' . self::LENGTH . '}[\x80-\xBF]*+).+~s', '$1...', $line);
	}
}
