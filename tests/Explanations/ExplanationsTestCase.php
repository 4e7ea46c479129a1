<?php declare(strict_types = 1);

namespace Tally\Tests\Explanations;

use Tally\Tests\Support\Result;
use Tally\Tests\Support\TestCase;

/**
 * A project whose heaviest function, ballast(), is not the one that can be made slower.
 */
abstract class ExplanationsTestCase extends TestCase
{
	protected function setUp(): void
	{
		$this->project->write('tally.php', "<?php return Tally\Configuration::create()->withBootstrap('src/feed.php');\n");
		$this->project->write('benchmarks/FeedBench.php', <<<'PHP'
			<?php

			final class FeedBench
			{
				public function benchRender(): void
				{
					ballast();
					for ($i = 0; $i < 100; $i++) {
						slug($i % 4);
					}
				}

				public function benchSteady(): void
				{
					ballast();
				}
			}

			PHP);
		$this->writeSource('static $slugs = []; return $slugs[$n] ??= transliterate($n);');
	}

	final protected function loseCache(): void
	{
		$this->writeSource('return transliterate($n);');
	}

	final protected function writeSource(string $slug, string $above = ''): void
	{
		$this->project->write('src/feed.php', <<<PHP
			<?php $above
			function slug(int \$n) { $slug }
			function transliterate(int \$n) { for (\$i = 0; \$i < 50; \$i++); return md5("\$n"); }
			function ballast() { for (\$i = 0; \$i < 20000; \$i++); }

			PHP);
	}

	/**
	 * @param list<string> $args
	 */
	final protected function tally(int $exitCode, array $args): Result
	{
		$result = $this->project->tally($args);
		self::assertExitCode($exitCode, $result);

		return $result;
	}

	/**
	 * @param list<string> $args
	 * @return list<string> the basis of the first case's explanation, then its functions
	 */
	final protected function explained(array $args): array
	{
		$explanation = $this->tally(1, [...$args, '--format=json'])->json()['cases'][0]['explanation'];

		return [$explanation['basis'], ...array_column($explanation['functions'], 'name')];
	}
}
