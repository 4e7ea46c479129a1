<?php declare(strict_types = 1);

namespace Tally\Suite;

use Tally\Exception\InvalidSettingException;

/**
 * "php -d" passes over a mistyped name, and drops every setting after a value that it cannot parse.
 *
 * @internal
 */
final class IniEntry
{
	public static function check(string $entry): void
	{
		[$name, $value] = array_map(trim(...), explode('=', "$entry=", 2));
		$value = substr($value, 0, -1);
		// PHP itself puts quotes around any other value.
		$text = preg_match('~^[a-z0-9"\']~i', $value) === 1 ? $value : "\"$value\"";
		if (!array_key_exists('next', @parse_ini_string("entry=$text\nnext=1\n") ?: [])) {
			throw new InvalidSettingException("PHP cannot parse the setting \"$entry\". Put text with signs in double quotes.");
		}
		// A name that is like no known one may be that of an extension which is not loaded here.
		$known = array_map(strval(...), array_keys(ini_get_all(details: false) ?: []));
		$suggestion = in_array($name, $known, true) ? '' : Wording::suggest($name, $known, 1);
		if ($suggestion !== '') {
			throw new InvalidSettingException("PHP has no setting \"$name\".$suggestion");
		}
	}
}
