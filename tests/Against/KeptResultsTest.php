<?php declare(strict_types = 1);

namespace Tally\Tests\Against;

final class KeptResultsTest extends AgainstTestCase
{
	public function testCompareJoinsTheShardsAndShowsTheExplanation(): void
	{
		$benchmark = self::benchmark('WorkBench', ['Slow' => 'slow();', 'Same' => 'same();', 'New' => 'added();']);
		$this->commit([
			'.gitignore' => "/out\n",
			'tally.php' => "<?php return Tally\\Configuration::create()->withBootstrap('src.php');",
			'src.php' => self::looping('function slow() { %s } function same() { %s }', 1000),
			'benchmarks/WorkBench.php' => str_replace(
				'function benchSame',
				"#[Tally\\Attribute\\Expected(instructions: '1', cycles: '1', memory: '0B')] function benchSame",
				$benchmark,
			),
		]);
		$this->write(['src.php' => self::looping('function slow() { %s %s } function same() { %s } function added() {}', 1000)]);
		foreach ([1, 2, 3] as $shard) {
			$this->against('HEAD', "--shard=$shard/3", '--output=out');
		}

		$result = $this->tally(['compare', 'out', '--format=json']);

		self::assertExitCode(1, $result);
		self::assertStatuses(['Slow' => 'slower', 'Same' => 'unchanged', 'New' => 'new'], $result);
		$explanation = self::cases($result)['Slow']['explanation'];
		self::assertSame(['growth', 'slow'], [$explanation['basis'], $explanation['functions'][0]['name']]);
		self::assertSame([$this->shell('git rev-parse HEAD'), null], [$result->json()['against'], $result->json()['patch']]);
		self::assertExitCode(0, $this->tally(['compare', 'out', '--filter=Same']));
		self::assertStringContainsString('nothing was compared', $this->tally(['compare', 'out', '--filter=New'])->stdout);
		self::assertRefused('a run with --against', $this->tally(['accept', 'out']));

		$this->tally(['run', '--shard=2/3', '--output=out']);
		$mixed = $this->tally(['compare', 'out', '--filter=Same']);
		self::assertExitCode(1, $mixed);
		self::assertStringContainsString('it was compared with something else', $mixed->stdout);
	}
}
