<?php declare(strict_types = 1);

namespace Tally\Load;

use Psr\Http\Message\ResponseFactoryInterface;
use Psr\Http\Message\ResponseInterface;
use Psr\Http\Message\ServerRequestInterface;
use Psr\Http\Server\MiddlewareInterface;
use Psr\Http\Server\RequestHandlerInterface;

/**
 * The standard routes for a PSR-15 pipeline. It belongs before the middleware for sessions, CSRF and logins.
 */
final readonly class Psr15Middleware implements MiddlewareInterface
{
	public function __construct(private Routes $routes, private ResponseFactoryInterface $responses)
	{
	}

	public function process(ServerRequestInterface $request, RequestHandlerInterface $handler): ResponseInterface
	{
		$token = $request->getHeaderLine(Routes::HEADER);
		$route = $this->routes->match($request->getMethod(), $request->getUri()->getPath(), $token);
		if ($route === null) {
			return $handler->handle($request);
		}
		$answer = $this->routes->answer($route, $request->getQueryParams());
		$response = $this->responses->createResponse($answer->status);
		foreach ($answer->headers as $name => $value) {
			$response = $response->withHeader($name, $value);
		}
		$response->getBody()->write($answer->body);

		return $response;
	}
}
