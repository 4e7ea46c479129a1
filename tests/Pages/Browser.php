<?php declare(strict_types = 1);

namespace Tally\Tests\Pages;

use RuntimeException;

/**
 * A headless Chromium, driven with real mouse and key events over its DevTools pipe.
 */
final class Browser
{
	private const PATIENCE_SECONDS = 120;
	private const KEY_CODES = [
		'Backspace' => 8, 'Enter' => 13, 'Escape' => 27, '/' => 191, '+' => 187, '-' => 189, 'j' => 74, 'k' => 75,
		'End' => 35, 'Home' => 36, 'ArrowLeft' => 37, 'ArrowUp' => 38, 'ArrowRight' => 39, 'ArrowDown' => 40,
	];

	/** @var resource */
	private $process;

	/** @var array<int, resource> */
	private array $pipes = [];

	/** @var list<array<string, mixed>> since the page was opened */
	private array $events = [];

	private int $lastId = 0;
	private ?string $session = null;

	public function __construct(string $folder)
	{
		$command = [
			'chromium', '--headless', '--remote-debugging-pipe', "--user-data-dir=$folder/chromium", '--disable-gpu',
			'--disable-quic', '--no-first-run', '--disable-background-networking', '--disable-component-update',
			'--disable-sync', '--disable-dev-shm-usage', '--window-size=1280,1000',
			...posix_geteuid() === 0 ? ['--no-sandbox'] : [],
		];
		$log = ['file', "$folder/chromium.log", 'a'];
		$streams = [['file', '/dev/null', 'r'], $log, $log, ['socket'], ['socket']];
		$this->process = proc_open($command, $streams, $this->pipes, $folder, ['HOME' => $folder, 'PATH' => getenv('PATH')]);
		stream_set_timeout($this->pipes[4], self::PATIENCE_SECONDS);

		$target = $this->send('Target.createTarget', ['url' => 'about:blank']);
		$this->session = $this->send('Target.attachToTarget', [...$target, 'flatten' => true])['sessionId'];
		foreach (['Page', 'Network', 'Runtime', 'Log'] as $domain) {
			$this->send("$domain.enable");
		}
	}

	/**
	 * Chromium ends when its pipe closes.
	 */
	public function close(): void
	{
		array_map(fclose(...), $this->pipes);
		proc_close($this->process);
	}

	public function open(string $path): void
	{
		$this->load('Page.navigate', ['url' => "file://$path"]);
	}

	public function reload(): void
	{
		$this->load('Page.reload', []);
	}

	/**
	 * Waits until the page has answered what happened so far, and drawn it.
	 */
	public function settle(): void
	{
		$this->evaluate('new Promise(done => requestAnimationFrame(() => setTimeout(() => requestAnimationFrame(done))))');
	}

	public function evaluate(string $expression): mixed
	{
		$answer = $this->send('Runtime.evaluate', ['expression' => $expression, 'returnByValue' => true, 'awaitPromise' => true]);

		return isset($answer['exceptionDetails'])
			? throw new RuntimeException(json_encode($answer['exceptionDetails']))
			: $answer['result']['value'] ?? null;
	}

	/**
	 * @return list<string>
	 */
	public function texts(string $selector): array
	{
		return $this->evaluate('[...document.querySelectorAll(' . json_encode($selector) . ')].map(it => it.textContent)');
	}

	/**
	 * @param float $across a share of the element's width
	 * @param int $down pixels from its top
	 */
	public function click(string $selector, float $across = 0.5, int $down = 8): void
	{
		$this->drag($selector, $across, $across, $down);
	}

	public function drag(string $selector, float $from, float $to, int $down = 8): void
	{
		$button = ['button' => 'left', 'clickCount' => 1];
		$start = $this->hover($selector, $from, $down);
		$this->send('Input.dispatchMouseEvent', ['type' => 'mousePressed', ...$button, ...$start]);
		$end = $from === $to ? $start : $this->hover($selector, $to, $down, 'left');
		$this->send('Input.dispatchMouseEvent', ['type' => 'mouseReleased', ...$button, ...$end]);
	}

	/**
	 * @return array{x: float, y: float}
	 */
	public function hover(string $selector, float $across, int $down = 8, string $button = 'none'): array
	{
		$element = 'document.querySelector(' . json_encode($selector) . ')';
		$box = $this->evaluate("$element.scrollIntoView({block: 'nearest'}), $element.getBoundingClientRect().toJSON()");
		$at = ['x' => $box['x'] + $across * $box['width'], 'y' => $box['y'] + $down];
		$this->send('Input.dispatchMouseEvent', ['type' => 'mouseMoved', 'button' => $button, ...$at]);

		return $at;
	}

	public function press(string ...$keys): void
	{
		foreach ($keys as $key) {
			$pressed = ['key' => $key, 'windowsVirtualKeyCode' => self::KEY_CODES[$key]];
			$this->send('Input.dispatchKeyEvent', ['type' => 'rawKeyDown', ...$pressed]);
			$this->send('Input.dispatchKeyEvent', ['type' => 'keyUp', ...$pressed]);
		}
	}

	public function type(string $text): void
	{
		$this->send('Input.insertText', ['text' => $text]);
	}

	/**
	 * @return list<string> the URLs
	 */
	public function requests(): array
	{
		return array_column(array_column($this->events('Network.requestWillBeSent'), 'request'), 'url');
	}

	/**
	 * @return list<array<string, mixed>> exceptions, and what the browser refused to load or run
	 */
	public function complaints(): array
	{
		return [...$this->events('Runtime.exceptionThrown'), ...$this->events('Log.entryAdded')];
	}

	/**
	 * @param array<string, mixed> $parameters
	 * @return array<string, mixed>
	 */
	public function send(string $method, array $parameters = []): array
	{
		$request = ['id' => ++$this->lastId, 'method' => $method, 'params' => (object) $parameters];
		fwrite($this->pipes[3], json_encode($request + array_filter(['sessionId' => $this->session])) . "\0");
		do {
			$message = $this->receive();
		} while (($message['id'] ?? null) !== $this->lastId);

		return $message['result'] ?? throw new RuntimeException("$method: " . json_encode($message));
	}

	/**
	 * @param array<string, mixed> $parameters
	 */
	private function load(string $method, array $parameters): void
	{
		$this->events = [];
		$this->send($method, $parameters);
		while ($this->events('Page.loadEventFired') === []) {
			$this->receive();
		}
	}

	/**
	 * @return list<array<string, mixed>>
	 */
	private function events(string $method): array
	{
		return array_column(array_filter($this->events, static fn ($event) => $event['method'] === $method), 'params');
	}

	/**
	 * @return array<string, mixed>
	 */
	private function receive(): array
	{
		$text = stream_get_line($this->pipes[4], 64 << 20, "\0");
		if ($text === false) {
			throw new RuntimeException('Chromium does not answer. "build/install-packages.sh --dev" installs it.');
		}
		$message = json_decode($text, true, flags: JSON_THROW_ON_ERROR);
		if (isset($message['method'])) {
			$this->events[] = $message;
		}

		return $message;
	}
}
