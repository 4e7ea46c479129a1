<?php declare(strict_types = 1);

namespace Tally\Tests\Accept;

use PHPUnit\Framework\Attributes\TestWith;
use Tally\Tests\Support\Project;

final class SourcesTest extends AcceptTestCase
{
	public function testTheScriptsExample(): void
	{
		self::assertExitCode(0, $this->project->run(['cp', '-R', Project::checkout('examples/Scripts'), '.']));
		$path = 'Scripts/scripts/primes.php';
		$plain = $this->project->read($path);
		$with = static fn (string $lines): string => preg_replace('~\n~', "\n\n/*\n$lines */\n", $plain, 1);

		self::assertSame(
			[$path => $with(" * instructions: 1.500K\n * cycles: 2.500M\n * memory: 3.000KiB\n")],
			$this->acceptFiles([$path => $plain]),
		);
		$this->project->write($path, $with(" * cycles: 1\n"));
		self::assertStringEndsWith("@primes\n\nAccepted the numbers of 1 case.\n", $this->accept()->stdout);
		self::assertSame($with(" * cycles: 2.500M\n"), $this->project->read($path));
	}

	public function testEqualEditsAreMadeOnceAndInsertionsInNaturalOrder(): void
	{
		$this->writeSource('[new CodeEdit(1, 1, "B"), new CodeEdit(1, 0, "<$this->name>"), new CodeEdit(3, 0, "!")]');
		$this->project->write('numbers.txt', 'abc');

		$this->accept();

		self::assertSame('a<n9><n10>Bc!', $this->project->read('numbers.txt'));
	}

	public function testPhpThatWasBrokenBeforeMayStayBroken(): void
	{
		$this->writeSource('[new CodeEdit(6, 0, "/* $measured->cycles */ ")]', 'broken.php');
		$this->project->write('broken.php', '<?php }');

		$this->accept();

		self::assertSame('<?php /* 2.500M */ }', $this->project->read('broken.php'));
	}

	public function testAMissingFileIsCreated(): void
	{
		$this->writeSource('[new CodeEdit(0, 0, "$this->name $measured->memory\n")]');

		$this->accept();

		self::assertSame("n9 3.000KiB\nn10 3.000KiB\n", $this->project->read('numbers.txt'));
	}

	public function testASourceServesOneEnvironment(): void
	{
		$this->writeSource('[new CodeEdit(0, 0, "written")]');
		$this->writeResults('other');

		$this->accept('--on=other');

		self::assertFileDoesNotExist($this->project->path('numbers.txt'));
		self::assertStringContainsString("#[ExpectedFor('n9', on: 'other', ", $this->project->read('BBench.php'));
	}

	#[TestWith(['[new CodeEdit(8, 2, "")]', "An edit of %s@n10, at offset 8 with length 2, is outside the file's 9 bytes."])]
	#[TestWith(['[new CodeEdit(-1, 0, "")]', "An edit of %s@n10, at offset -1 with length 0, is outside the file's 9 bytes."])]
	#[TestWith(['[new CodeEdit(6, 1, $this->name)]', 'The edits of %1$s@n9 and of %1$s@n10 overlap at offset 6.'])]
	#[TestWith(['["text"]', 'An edit of %s@n10 is string, not a CodeEdit.'])]
	#[TestWith(['[new CodeEdit(6, 0, "}")]', "The new text would not be valid PHP on line 1: Unmatched '}'."])]
	#[TestWith(['throw new ExpectationException("No room.")', 'No room.'])]
	public function testAWrongEditChangesNoFile(string $edits, string $message): void
	{
		$this->writeBenchmark('ABench.php');
		$this->writeSource($edits, 'numbers.php');
		$this->project->write('numbers.php', '<?php 12;');

		$this->assertRefused('numbers.php: ' . sprintf($message, 'App\BBench::benchIt'), 'accept', 'results');

		self::assertSame('<?php 12;', $this->project->read('numbers.php'));
		self::assertStringNotContainsString('#[', $this->project->read('ABench.php'));
	}

	public function testNumbersThatCannotBeRewrittenStopARunBeforeCounting(): void
	{
		$this->writeSource('[]', location: 'throw new ExpectationException("No header.")');

		$this->assertRefused('numbers.txt: The numbers of App\BBench::benchIt@n10 cannot be rewritten: No header.', 'run');
	}

	public function testADataSetKeepsItsNumbersInOnePlace(): void
	{
		$this->writeSource('[]');
		$this->project->write('BBench.php', str_replace('#[', '#[ExpectedFor("n9", 1), ', $this->project->read('BBench.php')));

		$this->assertRefused(
			'BBench.php:17: App\BBench::benchIt(): The data set "n9" has an #[ExpectedFor] and expectations from its '
				. 'data provider. Keep one.',
			'list',
		);
	}

	private function writeSource(
		string $edits,
		string $file = 'numbers.txt',
		string $location = 'new SourceLocation("x", 1)',
	): void {
		$this->writeCode('BBench.php', <<<PHP
			use Tally\Expectation\{CodeEdit, ExpectationException, ExpectationSource, SourceLocation};
			use Tally\Metrics;
			class Source implements ExpectationSource {
				function __construct(private string \$name) {}
				function read(): ?Metrics { return null; }
				function file(): string { return __DIR__ . '/$file'; }
				function edits(string \$code, Metrics \$measured): array { return $edits; }
				function location(): SourceLocation { return $location; }
			}
			class BBench {
				static function sets() {
					foreach (['n10', 'n9'] as \$name) {
						yield DataSet::named(\$name, [])->withExpectations(new Source(\$name));
					}
				}
				#[DataProvider('sets')]
				function benchIt() {}
			}
			PHP);
		$this->writeResults();
	}
}
