<?php declare(strict_types = 1);

namespace Tally\Suite;

use CompileError;
use PhpToken;

/**
 * The code of one -e or --setup.
 *
 * @internal
 */
final readonly class Snippet
{
	/** @var list<string> its `use` statements, since PHP allows none in a method */
	public array $imports;

	/** The rest, with each line in its place. An expression is returned, so that the optimizer cannot drop it. */
	public string $body;

	/**
	 * @throws CompileError
	 */
	public function __construct(string $code)
	{
		$imports = $body = '';
		$depth = 0;
		$isImport = false;
		$previous = ';';
		foreach (array_slice(self::parse("$code\n;"), 1, -1) as $token) {
			if ($token->is([T_CLOSE_TAG, T_HALT_COMPILER, T_NAMESPACE])) {
				throw new CompileError('"' . trim($token->text) . '" has no place in a one-liner');
			}
			$isImport = $isImport || ($token->is(T_USE) && $depth === 0 && in_array($previous, [';', '}'], true));
			$imports .= $isImport ? ($token->isIgnorable() ? ' ' : $token->text) : '';
			$body .= $isImport ? str_repeat("\n", substr_count($token->text, "\n")) : $token->text;
			$isImport = $isImport && !$token->is(ord(';'));
			$depth += (int) $token->is([ord('{'), T_CURLY_OPEN, T_DOLLAR_OPEN_CURLY_BRACES]) - (int) $token->is(ord('}'));
			$previous = $token->isIgnorable() ? $previous : $token->text;
		}
		$this->imports = array_values(array_filter(array_map(trim(...), explode(';', $imports))));
		$this->body = self::isExpression(rtrim($body, "; \t\r\n")) ? "return $body;" : "$body;";
	}

	/**
	 * Each variable that is passed adds to the cost of a call.
	 */
	public function mayUse(string $variable): bool
	{
		$indirect = '\$\$|\$\{|\b(?i:get_defined_vars|compact|eval|(?:include|require)(?:_once)?)\b';

		return preg_match('~\$' . preg_quote($variable, '~') . "(?![\\w\\x80-\\xFF])|$indirect~", $this->body) === 1;
	}

	private static function isExpression(string $code): bool
	{
		try {
			return self::parse("($code\n);") !== [];
		} catch (CompileError) {
			return false;
		}
	}

	/**
	 * @return array<PhpToken>
	 */
	private static function parse(string $code): array
	{
		return PhpToken::tokenize("<?php $code", TOKEN_PARSE);
	}
}
