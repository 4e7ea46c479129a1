<?php declare(strict_types = 1);

namespace Tally\Benchmarks\Workloads;

use Symfony\Component\Yaml\Yaml;
use Tally\Attribute\Before;
use Tally\Attribute\DataProvider;
use Tally\Benchmarks\Input\Sizes;
use Tally\Benchmarks\Input\Words;

/**
 * Parses a configuration file with symfony/yaml.
 */
final class YamlBench
{
	private string $yaml = "services:\n";

	/**
	 * @return iterable<string, array{int, int}>
	 */
	public static function sizes(): iterable
	{
		return Sizes::of(library: 105, long: 1200);
	}

	#[Before]
	public function prepare(int $services, int $seed): void
	{
		$words = new Words($seed);
		for ($service = 0; $service < $services; $service++) {
			$this->yaml .= self::service($service, $words);
		}
	}

	#[DataProvider('sizes')]
	public function benchParse(int $services, int $seed): mixed
	{
		return Yaml::parse($this->yaml);
	}

	private static function service(int $number, Words $words): string
	{
		return <<<YAML
			  {$words->word()}_$number:
			    # {$words->phrase(5)}
			    title: "{$words->phrase(3)}"
			    replicas: {$words->number(1, 9)}
			    public: true
			    tags: [{$words->phrase(4, ', ')}]
			    limits: { memory: {$words->number(64, 4096)}, share: 0.{$words->number(1, 99)} }
			    routes:
			      - path: /{$words->phrase(2, '/')}
			        name: '{$words->word()}'
			      - {$words->word()}
			    notes: |
			      {$words->phrase(8)}
			      {$words->phrase(6)}

			YAML;
	}
}
