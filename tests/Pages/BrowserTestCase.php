<?php declare(strict_types = 1);

namespace Tally\Tests\Pages;

use Tally\Tests\Support\TestCase;

/**
 * Gives each test a browser, and checks afterwards that the last page made no request and raised no error.
 */
abstract class BrowserTestCase extends TestCase
{
	protected Browser $browser;
	protected string $page;

	protected function setUp(): void
	{
		$this->browser = new Browser($this->project->path());
		$conditions = ['offline' => true, 'latency' => 0, 'downloadThroughput' => -1, 'uploadThroughput' => -1];
		$this->browser->send('Network.emulateNetworkConditions', $conditions);
	}

	protected function assertPostConditions(): void
	{
		self::assertSame(0, $this->browser->evaluate('document.images.length'));
		self::assertSame(["file://$this->page"], $this->browser->requests());
		self::assertSame([], $this->browser->complaints());
	}

	protected function tearDown(): void
	{
		$this->browser->close();
	}
}
