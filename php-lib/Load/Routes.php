<?php declare(strict_types = 1);

namespace Tally\Load;

use Closure;
use PDO;
use SensitiveParameter;
use Tally\Exception\InvalidSettingException;

/**
 * Answers the standard routes of "tally load". Without the right token, a request is none of its business.
 */
final readonly class Routes
{
	public const HEADER = 'X-Tally-Token';

	private const SHORTEST_TOKEN = 16;
	private const USUAL_DELAY_MS = 100;
	private const LONGEST_DELAY_MS = 10_000;
	private const JSON_ITEMS = 25;

	/**
	 * @param PDO|(Closure(): mixed)|null $database the application's connection, or better a function that gives it
	 * @param string|null $token by default, the variable TALLY_LOAD_TOKEN
	 * @param int|null $workers how many requests the server handles at once, where that cannot be detected
	 */
	public function __construct(
		private PDO|Closure|null $database = null,
		#[SensitiveParameter] private ?string $token = null,
		private ?int $workers = null,
	) {
		if ($workers !== null && $workers < 1) {
			throw new InvalidSettingException("The number of workers must be at least 1, not $workers.");
		}
	}

	/**
	 * For plain PHP: answers the present request if it is for a standard route, and says whether it was.
	 */
	public function serve(): bool
	{
		$text = static fn (string $name): string => is_string($_SERVER[$name] ?? null) ? $_SERVER[$name] : '';
		$route = $this->match($text('REQUEST_METHOD'), explode('?', $text('REQUEST_URI'))[0], $text('HTTP_X_TALLY_TOKEN'));
		if ($route === null) {
			return false;
		}
		$answer = $this->answer($route, $_GET);
		http_response_code($answer->status);
		foreach ($answer->headers as $name => $value) {
			header("$name: $value");
		}
		echo $answer->body;

		return true;
	}

	/**
	 * The route that a request may have, or null if the application is to handle it.
	 *
	 * @param string $path without the query; anything may come before "/bench/"
	 * @param string|null $token the value of the request's header X-Tally-Token
	 */
	public function match(string $method, string $path, #[SensitiveParameter] ?string $token): ?StandardRoute
	{
		if ($token === null || $token === '' || ($method !== 'GET' && $method !== 'HEAD')) {
			return null;
		}
		$start = strrpos($path, '/bench/');
		$route = $start === false ? null : StandardRoute::tryFrom(substr($path, $start + strlen('/bench/')));

		return $route !== null && $this->accepts($token) ? $route : null;
	}

	/**
	 * @param StandardRoute $route from match(), which is what checks the token
	 * @param array<mixed> $query the request's query parameters
	 */
	public function answer(StandardRoute $route, array $query): Answer
	{
		$database = $this->database === null ? null : new Database($this->database);

		return match ($route) {
			StandardRoute::Static => Answer::text('Hello from Tally.'),
			StandardRoute::Json => Answer::json(['items' => array_map(self::item(...), range(1, self::JSON_ITEMS))]),
			StandardRoute::DatabaseRead => $database?->read() ?? Answer::text('The routes were given no database.', 501),
			StandardRoute::Io => self::wait($query['ms'] ?? (string) self::USUAL_DELAY_MS),
			StandardRoute::Environment => Answer::json(Environment::describe($database, $this->workers)),
		};
	}

	private function accepts(#[SensitiveParameter] string $given): bool
	{
		$token = $this->token ?? Runtime::variable('TALLY_LOAD_TOKEN') ?? '';
		if (strlen($token) >= self::SHORTEST_TOKEN) {
			// Of texts that differ in length, hash_equals() would give the length away.
			return hash_equals(hash('sha256', $token), hash('sha256', $given));
		}
		// An exception would take the application down over a mistake in a setting.
		if ($token !== '') {
			error_log("Tally's routes are off: their token has fewer than " . self::SHORTEST_TOKEN . ' characters.');
		}

		return false;
	}

	/**
	 * @return array<string, mixed>
	 */
	private static function item(int $id): array
	{
		return ['id' => $id, 'name' => "Item $id", 'price' => $id * 1.25, 'inStock' => $id % 3 !== 0, 'tags' => ['new', "t$id"]];
	}

	private static function wait(mixed $delay): Answer
	{
		if (!is_string($delay) || preg_match('~^\d{1,5}$~D', $delay) !== 1 || (int) $delay > self::LONGEST_DELAY_MS) {
			return Answer::text('ms must be a whole number from 0 to ' . self::LONGEST_DELAY_MS . '.', 400);
		}
		// A signal ends a sleep early.
		$end = hrtime(true) + (int) $delay * 1_000_000;
		while (($left = $end - hrtime(true)) > 0) {
			usleep((int) ceil($left / 1000));
		}

		return Answer::json(['ms' => (int) $delay]);
	}
}
