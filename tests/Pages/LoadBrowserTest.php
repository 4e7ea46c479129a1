<?php declare(strict_types = 1);

namespace Tally\Tests\Pages;

use PHPUnit\Framework\Attributes\Group;
use Tally\Tests\Load\LoggingServer;
use Tally\Tests\Support\Project;

#[Group('slow')]
final class LoadBrowserTest extends BrowserTestCase
{
	private const HOSTILE = '</script><!--<img src=x>"\'&#@DATA@';
	private const PLOTS = '[...document.querySelectorAll(".chart")].map(box => box.plot)';

	public function testRunWithAFailureBesideAnEarlierOne(): void
	{
		$report = $this->open();
		$browser = $this->browser;
		self::assertSame(['Failed: 1 of 2 routes.'], $browser->texts('h1'));
		self::assertSame([self::HOSTILE, 'refused'], $browser->texts('#summary td.name'));
		self::assertSame([self::HOSTILE, 'refused'], $browser->texts('.route h2'));
		self::assertSame('was 39.4', $browser->texts('#summary small')[0]);
		$cpu = $report['generatorMachine']['cpu'];
		self::assertContains("generator.cpu: $cpu, was " . self::HOSTILE, $browser->texts('.differences li'));
		self::assertContains('Gone: static, json, db-read', $browser->texts('#comparison li'));
		self::assertStringContainsString('HTTP 200', implode($browser->texts('#route-2 .note.bad')));
		self::assertSame(['No rate was measured.'], $browser->texts('#route-2 .peak'));
		self::assertSame(['This run', 'Earlier run'], $browser->texts('#route-1 > .scroll td.name'));
		self::assertContains('Generator', $browser->texts('#facts dt'));

		// A level is on the line or, if it is not used, a ring.
		$first = $report['routes'][0]['levels'][0];
		$column = $first['usable'] ? 1 : 2;
		self::assertEquals(
			[$first['rps'], $first['latencyNs']['p50']],
			$browser->evaluate(self::PLOTS . ".map(plot => plot.data[$column][0])"),
		);
		self::assertSame([5, 13], $browser->evaluate(self::PLOTS . '.map(plot => plot.series.length)'));

		$browser->evaluate('document.querySelector(".chart").focus()');
		$browser->press('End');
		self::assertSame(['16 connections', 'Earlier: 39.2 requests a second'], $browser->texts('#tip > *'));
		$browser->click('#earlier');
		$browser->settle();
		self::assertSame([[1, 2], [1, 2]], $browser->evaluate(self::PLOTS . '.map(plot => plot.data[0])'));

		$stroke = self::PLOTS . '[0].series[1].stroke()';
		$light = $browser->evaluate($stroke);
		$browser->click('#theme');
		self::assertNotSame($light, $browser->evaluate($stroke));

		$phone = ['width' => 360, 'height' => 700, 'deviceScaleFactor' => 1, 'mobile' => false];
		$browser->send('Emulation.setDeviceMetricsOverride', $phone);
		$browser->settle();
		self::assertLessThanOrEqual(360, $browser->evaluate('document.documentElement.scrollWidth'));
		self::assertLessThan(360, max($browser->evaluate(self::PLOTS . '.map(plot => plot.width)')));
	}

	/**
	 * @return array<mixed> the report
	 */
	private function open(): array
	{
		$server = new LoggingServer();
		$before = json_decode(file_get_contents(Project::checkout('tests/fixtures/load/format-1.json')));
		$before->routes[3]->name = $before->generatorMachine->cpu = self::HOSTILE;
		$name = var_export(self::HOSTILE, true);
		$this->project->write('before.json', json_encode($before))->write('tally.php', <<<PHP
			<?php return Tally\Configuration::create()->withRoutes([
				new Tally\Route($name, '$server->origin/'),
				new Tally\Route('refused', '$server->origin/', statuses: [204]),
			]);
			PHP);
		$options = ['--phase=100ms', '--max-connections=2', '--compare=before.json', '--format=json'];
		$result = $this->project->tally(['load', ...$options]);
		self::assertExitCode(1, $result);
		$this->browser->open($this->page = $this->project->path('tmp/tally-load.html'));
		$this->browser->settle();

		return $result->json();
	}
}
