<?php declare(strict_types = 1);

namespace Tally\Suite;

use Throwable;

/**
 * Parts of the messages about mistakes.
 *
 * @internal
 */
final class Wording
{
	/**
	 * @param array<string> $candidates
	 * @return string a sentence to append, or nothing if no candidate is close
	 */
	public static function suggest(string $typed, array $candidates, int $mostEdits = 2): string
	{
		$sentence = '';
		foreach ($candidates as $candidate) {
			// The distance is at least this, and takes long to work out between long words.
			if (abs(strlen($typed) - strlen($candidate)) > $mostEdits) {
				continue;
			}
			$edits = levenshtein(strtolower($typed), strtolower($candidate));
			if ($edits <= $mostEdits) {
				$sentence = " Did you mean \"$candidate\"?";
				$mostEdits = $edits - 1;
			}
		}

		return $sentence;
	}

	/**
	 * PHP's message about a wrong call, without the place of the call, which the caller shows anyway.
	 */
	public static function ofWrongCall(Throwable $thrown): string
	{
		return (string) preg_replace(
			['~^\S+::__construct\(\): |, called in .*| to function \S+::__construct\(\)~s', '~ passed in .* on line \d+ ~s'],
			['', ' passed '],
			$thrown->getMessage(),
		);
	}
}
