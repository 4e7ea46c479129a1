<?php declare(strict_types = 1);

namespace Tally\Load;

use Closure;
use Illuminate\Container\Container;
use Illuminate\Contracts\Config\Repository;
use Illuminate\Contracts\Events\Dispatcher;
use Illuminate\Database\DatabaseManager;
use Illuminate\Http\Request;
use Illuminate\Routing\Router;

/**
 * The standard routes for Laravel, as the last of the global middleware. Its settings are under "services.tally".
 */
final readonly class LaravelMiddleware
{
	public function __construct(private Container $container, private Repository $configuration, private Dispatcher $events)
	{
	}

	/**
	 * @param Closure(Request): mixed $next
	 */
	public function handle(Request $request, Closure $next): mixed
	{
		$controller = $request->headers->has(Routes::HEADER) ? HttpFoundation::controller($this->routes(), $request) : null;
		if ($controller === null) {
			return $next($request);
		}
		// In the application's router they would go into the route cache, lose to a catch-all, and show without a token.
		$router = new Router($this->events, $this->container);
		$router->get('{path}', $controller)->where('path', '.*')->name('tally');

		return $router->dispatch($request);
	}

	private function routes(): Routes
	{
		$workers = $this->configuration->get('services.tally.workers');

		return new Routes($this->connect(...), $this->setting('token'), is_numeric($workers) ? (int) $workers : null);
	}

	private function connect(): mixed
	{
		$databases = $this->container->make('db');

		return $databases instanceof DatabaseManager ? $databases->connection($this->setting('connection'))->getReadPdo() : null;
	}

	private function setting(string $name): ?string
	{
		$value = $this->configuration->get("services.tally.$name");

		// False turns the routes off, as an empty token does.
		return is_scalar($value) ? (string) $value : null;
	}
}
