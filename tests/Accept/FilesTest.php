<?php declare(strict_types = 1);

namespace Tally\Tests\Accept;

use PHPUnit\Framework\Attributes\TestWith;
use Tally\Tests\Support\Project;

final class FilesTest extends AcceptTestCase
{
	public function testLinksAndModesAreKept(): void
	{
		$this->writeBenchmark('real/ABench.php');
		chmod($this->project->path('real/ABench.php'), 0755);
		mkdir($this->project->path('benchmarks'));
		symlink('../real/ABench.php', $this->project->path('benchmarks/ABench.php'));
		$this->writeResults();

		self::assertStringStartsWith('diff --git a/real/ABench.php b/real/ABench.php', $this->accept('--dry-run')->stdout);
		$this->accept();

		self::assertSame('../real/ABench.php', readlink($this->project->path('benchmarks/ABench.php')));
		self::assertSame(0755, fileperms($this->project->path('real/ABench.php')) & 0777);
		self::assertStringContainsString(self::NUMBERS, $this->project->read('real/ABench.php'));
	}

	#[TestWith(['.'])]
	#[TestWith(['sub'])]
	public function testThePatchOfASubfolderAppliesThereAndAtTheRoot(string $directory): void
	{
		$file = "sub/a \"b\"\\\té/ABench.php";
		$this->git('init', '-q');
		$this->writeBenchmark($file);
		$this->writeCode('sub/tally.php', 'return Configuration::create();');
		$this->writeResults();
		$dryRun = [PHP_BINARY, Project::checkout('bin/tally'), 'accept', '../results', '--dry-run'];
		$this->project->write('accept.patch', $this->project->run(['env', '-C', 'sub', ...$dryRun])->stdout);

		$this->git('-C', $directory, 'apply', $this->project->path('accept.patch'));

		self::assertStringContainsString(self::NUMBERS, $this->project->read($file));
		self::assertFileExists($this->project->path('sub/tally.lock'));
	}

	public function testAFailedWriteChangesNoFile(): void
	{
		$this->writeBenchmark('ABench.php');
		$this->writeCode('BBench.php', 'class BBench { function benchIt() {} } // ' . str_repeat('-', 2_000_000));
		$this->writeResults();
		$before = [scandir($this->project->path()), $this->project->read('ABench.php'), $this->project->read('BBench.php')];

		// A limit on the size of files stands in for a full disk.
		$limited = ['sh', '-c', 'trap "" XFSZ; ulimit -f 1000; exec "$@"', 'sh'];
		$result = $this->project->run([...$limited, PHP_BINARY, Project::checkout('bin/tally'), 'accept', 'results']);

		self::assertExitCode(2, $result);
		self::assertSame("Cannot write {$this->project->path('BBench.php')}: File too large.\n", $result->stderr);
		self::assertSame(
			$before,
			[scandir($this->project->path()), $this->project->read('ABench.php'), $this->project->read('BBench.php')],
		);
	}

	public function testAFileEditedDuringTheRunIsNotOverwritten(): void
	{
		$this->writeCode('ABench.php', 'class ABench { function benchIt() { file_put_contents(__FILE__, " ", FILE_APPEND); } }');

		$result = $this->project->tally(['run', '--accept']);

		self::assertExitCode(2, $result);
		self::assertSame("ABench.php: The file has changed since Tally loaded it. Run the command again.\n", $result->stderr);
		self::assertStringEndsWith('FILE_APPEND); } }  ', $this->project->read('ABench.php'));
		self::assertStringNotContainsString('#[', $this->project->read('ABench.php'));
	}
}
