<?php declare(strict_types = 1);

namespace Tally\Benchmarks\History;

use RuntimeException;
use Tally\Benchmarks\Harness\Core;
use Tally\Launcher\Files;

/**
 * The small suite in a repository of 1,000 commits, and a store with 1,000 cases for each commit.
 */
final readonly class Archive
{
	private const COMMITS = 1000;

	public string $project;

	public string $store;

	public function __construct(private string $folder)
	{
		$this->project = "$folder/project";
		$this->store = "$folder/history.sqlite";
	}

	/**
	 * @return list<string>
	 */
	public static function tally(string ...$words): array
	{
		return [PHP_BINARY, dirname(__DIR__, 2) . '/bin/tally', ...array_values($words)];
	}

	public function make(string $filler): void
	{
		Files::remove($this->project);
		Files::remove($this->store);
		mkdir($this->project, recursive: true);
		file_put_contents("$this->folder/commits", self::commits());
		$this->shell('git init -q -b main && git fast-import --quiet <../commits && git reset -q --hard');
		(new Core())->time(self::tally('run', "--history=$this->store"), $this->project);
		$this->shell('git rev-list --reverse HEAD | ' . escapeshellarg($filler) . ' ../history.sqlite .');
	}

	/**
	 * As git fast-import reads them.
	 */
	private static function commits(): string
	{
		$data = static fn (string $text): string => 'data ' . strlen($text) . "\n$text\n";
		$autoload = var_export(dirname(__DIR__, 2) . '/vendor/autoload.php', true);
		$files = "M 644 inline tally.php\n" . $data("<?php return Tally\\Configuration::create()->withBootstrap($autoload);\n");
		foreach (glob(dirname(__DIR__) . '/Small/*.php') ?: [] as $file) {
			$files .= 'M 644 inline benchmarks/' . basename($file) . "\n" . $data((string) file_get_contents($file));
		}
		$stream = '';
		for ($number = 1; $number <= self::COMMITS; $number++) {
			$date = time() - (2000 - $number) * 3600;
			$stream .= "commit refs/heads/main\nmark :$number\ncommitter Tally <> $date +0000\n" . $data("Change $number")
				. ($number === 1 ? $files : '')
				. ($number % 100 === 0 ? 'reset refs/tags/v1.' . $number / 100 . "\nfrom :$number\n" : '');
		}

		return $stream;
	}

	private function shell(string $script): void
	{
		passthru('cd ' . escapeshellarg($this->project) . " && $script", $status);
		if ($status !== 0) {
			throw new RuntimeException("Status $status from $script");
		}
	}
}
