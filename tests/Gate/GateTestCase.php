<?php declare(strict_types = 1);

namespace Tally\Tests\Gate;

use Tally\Tests\Support\Result;
use Tally\Tests\Support\TestCase;

/**
 * A project of six cases, whose cost src/Work.php decides.
 */
abstract class GateTestCase extends TestCase
{
	protected function setUp(): void
	{
		$this->project->write('benchmarks/SumBench.php', <<<'PHP'
			<?php

			namespace App;

			use Tally\Attribute\DataProvider;

			final class SumBench
			{
				public static function sizes(): iterable
				{
					foreach ([1, 2, 3, 4, 5] as $size) {
						yield "size-$size" => [$size * 1000];
					}
				}

				#[DataProvider('sizes')]
				public function benchSum(int $size): int
				{
					return work($size);
				}

				public function benchOther(): string
				{
					return implode(',', range(1, 1000));
				}
			}

			PHP);
		$this->project->write('tally.php', "<?php return Tally\Configuration::create()->withBootstrap('src/Work.php');\n");
		$this->setWork(1);
	}

	final protected function setWork(int $factor): void
	{
		$this->project->write('src/Work.php', <<<PHP
			<?php
			function work(int \$size): int
			{
				for (\$sum = \$i = 0; \$i < \$size * $factor; \$i++) {
					\$sum += \$i;
				}
				return \$sum;
			}

			PHP);
	}

	/**
	 * Adds a benchmark with this complexity class, whose instructions grow with the square of its size.
	 */
	final protected function addQuadratic(string $attribute): void
	{
		$this->project->write('benchmarks/PairsBench.php', <<<PHP
			<?php
			final class PairsBench
			{
				public static function sizes(): array
				{
					return ['small' => [10], 'middle' => [20], 'large' => [40]];
				}

				#[Tally\Attribute\DataProvider('sizes')]
				#[Tally\Attribute\\$attribute]
				public function benchPairs(int \$size): void
				{
					for (\$left = \$size * \$size; \$left; \$left--);
				}
			}

			PHP);
	}

	/**
	 * @param array<string, string|null> $env
	 */
	final protected function tally(int $exitCode, string $line, array $env = []): Result
	{
		$result = $this->project->tally(explode(' ', $line), $env);
		self::assertExitCode($exitCode, $result);

		return $result;
	}

	final protected function git(string ...$arguments): void
	{
		$identity = ['-c', 'user.name=Test', '-c', 'user.email=test@example.com'];
		self::assertExitCode(0, $this->project->run(['git', ...$identity, ...$arguments]));
	}

	final protected function commit(): void
	{
		$this->git('init', '-q');
		$this->git('add', '--all', '--', ':!out');
		$this->git('commit', '-q', '--allow-empty', '-m', 'A change');
	}

	final protected function replace(string $file, string $old, string $new): void
	{
		$text = $this->project->read($file);
		self::assertStringContainsString($old, $text);
		$this->project->write($file, str_replace($old, $new, $text));
	}

	/**
	 * @return array<string, int> how many cases have each status
	 */
	final protected static function statuses(Result $result): array
	{
		$counts = array_count_values(array_column($result->json()['cases'], 'status'));
		ksort($counts);

		return $counts;
	}
}
