<?php declare(strict_types = 1);

namespace Tally\Tests\History;

use PHPUnit\Framework\Attributes\Group;
use Symfony\Component\Yaml\Yaml;
use Tally\Tests\Support\Project;
use Tally\Tests\Support\Result;

final class SkillTest extends ReplayTestCase
{
	private const SKILL = 'skills/tally-rewind';
	private const SLOW = '$kept = []; foreach ($tags as $tag) if (!in_array($tag, $kept, true)) $kept[] = $tag; return $kept;';
	private const FIXED = '$kept = []; foreach ($tags as $tag) $kept[$tag] = $tag; return array_values($kept);';
	private const BEST = 'return array_keys(array_flip($tags));';

	public function testEveryManifestLeadsToTheSkillAndShips(): void
	{
		$read = static fn (string $path): array => json_decode(file_get_contents(Project::checkout($path)), true);
		$markets = ['claude' => '.claude-plugin/marketplace.json', 'codex' => '.agents/plugins/marketplace.json'];
		$shipped = [...array_values($markets), self::SKILL . '/SKILL.md'];
		foreach ($markets as $agent => $path) {
			$entry = $read($path)['plugins'][0];
			$folder = substr($entry['source']['path'] ?? $entry['source'], strlen('./'));
			$plugin = $read($shipped[] = "$folder/.$agent-plugin/plugin.json");
			self::assertSame('tally@tally tally', "{$entry['name']}@{$read($path)['name']} {$plugin['name']}");
			self::assertSame(Project::checkout(self::SKILL), realpath(Project::checkout("$folder/{$plugin['skills']}")));
		}
		self::assertSame(dirname(self::SKILL), $read('composer.json')['extra']['skills']['source']);
		$head = Yaml::parse(explode("---\n", self::text())[1]);
		self::assertSame(basename(self::SKILL), $head['name']);
		self::assertLessThanOrEqual(1024, strlen($head['description']));

		$this->commit(
			array_fill_keys($shipped, '') + ['.gitattributes' => file_get_contents(Project::checkout('.gitattributes'))],
		);
		self::assertSame([], array_diff($shipped, explode("\n", $this->shell('git archive HEAD | tar -t'))));
	}

	/**
	 * Between the commands, the test does what the skill leaves to its reader.
	 */
	#[Group('slow')]
	public function testItsCommandsWinBackALostFix(): void
	{
		$values = $this->importProject();
		preg_match_all('~^```php\n(.*?)^```$~ms', self::text(), $php);
		preg_match_all('~^```sh\n(.*?)^```$~ms', self::text(), $blocks);
		[$benchmark, $attribute] = $php[1];
		$results = [];
		foreach (explode("\n", trim(implode($blocks[1]))) as $line) {
			// Offline, Composer would not even clone a folder. The project has Packagist turned off.
			$env = ['COMPOSER_DISABLE_NETWORK' => null] + $this->environment();
			$result = $this->project->run(['sh', '-c', strtr($line, $values)], $env);
			self::assertSame(str_contains($line, '# exits with 1') ? 1 : 0, $result->exitCode, "$line\n{$result->describe()}");
			$results[$command = preg_replace('~^vendor/bin/tally | +#.*~', '', $line)] = $result;
			$this->write(match ($command) {
				'git show <fix>' => ['benchmarks/TagsBench.php' => $benchmark],
				'replay <fix>~1..<fix> --filter=<case> --format=json' => [
					'benchmarks/TagsBench.php' => self::lock($benchmark, $attribute, $result),
				],
				'profile <case>' => self::source(self::BEST) + ['benchmarks/PageBench.php' => self::benchmark('PageBench', [
					'Page' => 'return implode(" ", App\Tags::unique(str_split(bin2hex(pack("n*", ...range(40960, 41960))), 4)));',
				])],
				default => [],
			});
		}

		self::assertStringContainsString('Speed up', $results[current(preg_grep('~^git log~', array_keys($results)))]->stdout);
		self::assertStringContainsString('(v1.2)', $results['replay <fix>.. --tags --filter=<case>']->stdout);
		self::assertStringContainsString(substr($values['<best>'], 0, 7), $results['history <case>']->stdout);
		self::assertStringContainsString("git show {$values['<culprit>']}", $results['bisect <best>.. --filter=<case>']->stdout);
		self::assertStringContainsString('in_array', $results['profile <case>']->stdout);
		self::assertStringContainsString(
			'1 faster',
			$results['run --against=<best> --filter=<case> --metrics=instructions --table']->stdout,
		);
		self::assertSame(
			'faster',
			self::cases($results['time --against=HEAD --filter=<workload> --format=json'])['Page']['status'],
		);
		self::assertFileExists($this->project->path('.github/workflows/tally.yml'));
	}

	private static function text(): string
	{
		return file_get_contents(Project::checkout(self::SKILL . '/SKILL.md'));
	}

	/**
	 * @return array<string, string>
	 */
	private static function source(string $body): array
	{
		return ['src/Tags.php' => "<?php namespace App; class Tags { static function unique(array \$tags): array { $body } }"];
	}

	private static function lock(string $benchmark, string $attribute, Result $replay): string
	{
		[$before, $after] = array_column(array_column(self::column($replay, 'measured'), 'ManyTags'), 'instructions');
		self::assertLessThan($before / 2, $after);

		return str_replace(
			"\t#[Warmup",
			str_replace('<instructions at the fix>', "$after", $attribute) . "\t#[Warmup",
			$benchmark,
		);
	}

	/**
	 * The package to install has Tally's manifest and classes, and hands over to the checkout's builds.
	 *
	 * @return array<string, string> for each placeholder
	 */
	private function importProject(): array
	{
		$package = $this->newProject();
		$package->write(
			'bin/tally',
			"#!/bin/sh\nexec " . PHP_BINARY . ' ' . escapeshellarg(Project::checkout('bin/tally')) . ' "$@"',
		);
		$checkout = escapeshellarg(Project::checkout());
		$this->shell("cp -R $checkout/composer.json $checkout/php-lib .; chmod +x bin/tally", $package);
		$this->shell('git init -qb release/1.x; git add -A; git commit -qm Release', $package);
		$manifest = [
			'autoload' => ['psr-4' => ['App\\' => 'src/']],
			'repositories' => ['packagist.org' => false],
			'config' => ['lock' => false],
		];
		$this->import([
			'Start' => ['.gitignore' => "vendor\ntmp", 'composer.json' => json_encode($manifest)] + self::source(self::SLOW),
			'Speed up long lists of tags' => self::source(self::FIXED),
			'Add a README' => ['README.md' => 'Tags'],
			'Simplify' => self::source(self::SLOW),
			'Reword' => ['README.md' => 'Unique tags'],
		]);
		$this->shell('git tag v1.0 :/Start; git tag v1.1 :/README; git tag v1.2');
		[$fix, $culprit] = explode("\n", $this->shell('git rev-parse :/Speed :/Simplify'));

		return [
			'<repository URL>' => $package->path(),
			'<service>' => 'github',
			'<fix>' => $fix,
			'<best>' => $fix,
			'<culprit>' => $culprit,
			'<case>' => 'benchManyTags',
			'<workload>' => 'benchPage',
		];
	}
}
