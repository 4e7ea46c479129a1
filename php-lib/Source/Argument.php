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
		$first = $value = $cursor->peek();
		if ($cursor->peek(1)->id === Cursor::COLON) {
			$cursor->index += 2;
			$value = $cursor->peek();
		}
		$index = $cursor->index;
		$cursor->skipExpression();
		$literal = match ($cursor->index - $index) {
			1 => $value->is(self::LITERALS) || strcasecmp($value->text, 'null') === 0 ? $value->text : null,
			2 => $value->text === '-' && $cursor->peek(-1)->id === T_LNUMBER ? '-' . $cursor->peek(-1)->text : null,
			default => null,
		};

		return new self($first->pos, $cursor->end(), $first === $value ? null : $first->text, $value->pos, $literal);
	}

	public function replaceValue(string $code): CodeEdit
	{
		return new CodeEdit($this->valueStart, $this->end - $this->valueStart, $code);
	}
}
