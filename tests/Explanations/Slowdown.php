<?php declare(strict_types = 1);

namespace Tally\Tests\Explanations;

use PHPUnit\Framework\Assert;

/**
 * An edit that makes one method of a real library slower, and leaves what it returns alone.
 */
final readonly class Slowdown
{
	/**
	 * @param string $workload the class in benchmarks/Workloads that it slows down
	 * @param string $method like Twig\Environment::getRuntime
	 * @param string $code goes to the start of the method
	 * @param list<string> $builtIns those that the method now calls
	 */
	public function __construct(
		public string $workload,
		public string $method,
		private string $code,
		public array $builtIns = [],
	) {
	}

	public function className(): string
	{
		return strstr($this->method, '::', true);
	}

	public function plantIn(string $source): string
	{
		$name = substr(strstr($this->method, '::'), 2);
		$plant = fn (array $head): string => "$head[0]\n$this->code\n";
		$source = preg_replace_callback("~function $name\(.*?\{~s", $plant, $source, 1, $found);
		Assert::assertSame(1, $found, "$this->method is gone.");

		return $source;
	}
}
