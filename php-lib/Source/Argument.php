<?php declare(strict_types = 1);

namespace Tally\Source;

use Tally\Expectation\CodeEdit;

/**
 * @internal
 */
final readonly class Argument extends Item
{
	private const LITERALS = [T_CONSTANT_ENCAPSED_STRING, T_LNUMBER];

	/**
	 * @param string|null $literal the value's code, if it is one string, integer or null
	 */
	private function __construct(int $start, int $end, public ?string $name, public int $valueStart, public ?string $literal)
	{
		parent::__construct($start, $end);
	}

	public static function take(Cursor $cursor): self
	{
		$tokens = $cursor->tokens;
		$first = $tokens[$cursor->index];
		$isNamed = $tokens[$cursor->index + 1]->id === Cursor::COLON;
		$index = $cursor->index += $isNamed ? 2 : 0;
		$value = $tokens[$index];
		$cursor->skipExpression();
		$last = $tokens[$cursor->index - 1];
		$literal = match ($cursor->index - $index) {
			1 => $value->is(self::LITERALS) || strcasecmp($value->text, 'null') === 0 ? $value->text : null,
			2 => $value->text === '-' && $last->id === T_LNUMBER ? "-$last->text" : null,
			default => null,
		};

		return new self($first->pos, $last->pos + strlen($last->text), $isNamed ? $first->text : null, $value->pos, $literal);
	}

	public function replaceValue(string $code): CodeEdit
	{
		return new CodeEdit($this->valueStart, $this->end - $this->valueStart, $code);
	}
}
