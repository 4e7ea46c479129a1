<?php declare(strict_types = 1);

namespace Tally\Load;

use Closure;
use Symfony\Component\HttpFoundation\Request;
use Symfony\Component\HttpFoundation\Response;

/**
 * Laravel and Symfony share their classes for requests and responses.
 *
 * @internal
 */
final class HttpFoundation
{
	/**
	 * @return (Closure(): Response)|null null if the application is to handle the request
	 */
	public static function controller(Routes $routes, Request $request): ?Closure
	{
		$route = $routes->match($request->getRealMethod(), $request->getPathInfo(), $request->headers->get(Routes::HEADER));

		return $route === null ? null : static function () use ($routes, $route, $request): Response {
			$answer = $routes->answer($route, $request->query->all());

			return new Response($answer->body, $answer->status, $answer->headers);
		};
	}
}
