<?php declare(strict_types = 1);

namespace Tally\Source;

use Tally\Expectation\CodeEdit;

/**
 * @internal
 */
final readonly class Argument extends Item
{
	/**
	 * @param string|null $literal the value's code, if it is one string, integer or null
	 */
	private function __construct(int $start, int $end, public ?string $name, public int $valueStart, public ?string $literal)
	{
		parent::__construct($start, $end);
	}

	public static function take(Cursor $cursor): self
	{
		$start = $cursor->peek()->pos;
		$name = null;
		if ($cursor->peek(1)->id === Cursor::COLON) {
			$name = $cursor->take()->text;
			$cursor->take();
		}
		$valueStart = $cursor->peek()->pos;
		$sign = $cursor->peek()->text === '-' && $cursor->peek(1)->id === T_LNUMBER ? $cursor->take()->text : '';
		$value = $cursor->peek();
		$cursor->skipExpression();
		$isLiteral = $cursor->peek(-1) === $value
			&& ($value->is([T_CONSTANT_ENCAPSED_STRING, T_LNUMBER]) || strcasecmp($value->text, 'null') === 0);

		return new self($start, $cursor->end(), $name, $valueStart, $isLiteral ? $sign . $value->text : null);
	}

	public function replaceValue(string $code): CodeEdit
	{
		return new CodeEdit($this->valueStart, $this->end - $this->valueStart, $code);
	}
}
