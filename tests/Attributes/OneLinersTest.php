<?php declare(strict_types = 1);

namespace Tally\Tests\Attributes;

final class OneLinersTest extends AttributesTestCase
{
	public function testCountingNeedsNoProjectAndWritesNothing(): void
	{
		$long = "echo\n\t'" . str_repeat('é', 40) . "'";
		$result = $this->project->tally([
			'run', '--format=json', '--show-output', '--metrics=instructions',
			'--setup', 'use ArrayObject as Bag; $few = range(1, 10); $many = range(1, 100000)',
			'-e', '-count($few)', '-e', '-count($few)', '--eval=array_sum($many);', '-e', $long,
			'-e', "use ArrayObject as Bag; \$bag = new Bag(\$few); echo count(\$bag) // \xFF", '-e', 'missing()',
		]);
		self::assertExitCode(1, $result);
		$cases = $result->json()['cases'];
		$ids = array_column($cases, 'id');
		self::assertSame(['-count($few)', '-count($few) (2)', 'array_sum($many);'], array_slice($ids, 0, 3));
		self::assertMatchesRegularExpression("~^echo 'é{15,22}[.…]+$~u", $ids[3]);
		self::assertLessThan(1000, $cases[0]['measured']['instructions']);
		self::assertGreaterThan(100_000, $cases[2]['measured']['instructions']);
		self::assertSame('10', trim($cases[4]['output']));
		self::assertStringEndsWith("undefined function missing()\nat -e:1", $cases[5]['cause']);
		self::assertSame(['.', '..'], scandir($this->project->path()));
	}

	public function testTheProjectIsLoadedAndEachCallGetsTheVariablesAnew(): void
	{
		$this->project->write('vendor/autoload.php', '<?php const FIRST = 3;');
		$this->project->write('boot.php', '<?php function note($line) { file_put_contents("log", "$line\n", FILE_APPEND); }');
		$this->writeCode('tally.php', "return Configuration::create()->withBootstrap('boot.php');");
		$log = $this->logOf(
			...['time', '--warmup=0', '--calls=2', '--samples=2', '--setup=$a = [FIRST, 1]', '-e', 'note($a[0]); sort($a)'],
		);
		self::assertGreaterThanOrEqual(4, count($log));
		self::assertSame(['3'], array_unique($log));
	}

	public function testRefusals(): void
	{
		$refusals = [
			'The code "1 +" is not valid PHP: syntax error, unexpected token ";"' => ['time', '-e', '1', '-e', '1 +'],
			'The code "} {" is not valid PHP: Unmatched \'}\'' => ['time', '-e', '} {'],
			'The code "break" cannot be measured: \'break\' not in the \'loop\' or \'switch\' context' => ['time', '-e', 'break'],
			'The code of --setup threw Exception: No' => ['time', '-e', '1', '--setup=throw new Exception("No")'],
			'--setup goes with -e. A benchmark has #[Before] for that.' => ['time', '--setup=1'],
			'-e does not go with a path like "+". Put the code in quotes.' => ['time', '-e', '1', '+'],
			'-e does not go with --accept: a one-liner is counted, but neither judged nor kept.'
				=> ['run', '-e', '1', '--accept'],
		];
		foreach ($refusals as $message => $args) {
			$this->assertRefused($message, ...$args);
		}
	}
}
