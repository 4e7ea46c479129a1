<?php declare(strict_types = 1);

namespace Tally\Examples\Scripts;

use Tally\Expectation\CodeEdit;
use Tally\Expectation\ExpectationException;
use Tally\Expectation\ExpectationSource;
use Tally\Expectation\SourceLocation;
use Tally\Metrics;

/**
 * Keeps a script's numbers in a comment after its first line, with a line like " * cycles: 854.8K" for each metric.
 */
final readonly class ScriptExpectations implements ExpectationSource
{
	private const HEAD = '~\A(?<first><\?php.*\n)(?<comment>\n/\*\n(?: \* (?:instructions|cycles|memory): .+\n)+ \*/\n)?~';

	public function __construct(private string $file)
	{
	}

	public function read(): ?Metrics
	{
		preg_match(self::HEAD, (string) file_get_contents($this->file), $head);
		preg_match_all('~(\w+): (.+)~', $head['comment'] ?? '', $lines);

		return $lines[1] === [] ? null : new Metrics(...array_combine($lines[1], $lines[2]));
	}

	public function file(): string
	{
		return $this->file;
	}

	public function edits(string $code, Metrics $measured): array
	{
		$comment = "\n/*\n";
		foreach ($measured->toArray() as $metric => $number) {
			$comment .= " * $metric: $number\n";
		}
		[$offset, $length] = self::findComment($code);

		return [new CodeEdit($offset, $length, "$comment */\n")];
	}

	public function location(): SourceLocation
	{
		[, $length] = self::findComment((string) file_get_contents($this->file));

		return new SourceLocation($this->file, $length === 0 ? 1 : 3);
	}

	/**
	 * @return array{int, int} its offset and its length, which is 0 while there is none
	 */
	private static function findComment(string $code): array
	{
		if (preg_match(self::HEAD, $code, $head) !== 1) {
			throw new ExpectationException('A script must start with a line that opens PHP.');
		}

		return [strlen($head['first']), strlen($head['comment'] ?? '')];
	}
}
