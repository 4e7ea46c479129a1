<?php declare(strict_types = 1);

namespace Tally\Load;

use Symfony\Component\EventDispatcher\EventSubscriberInterface;
use Symfony\Component\HttpKernel\Event\RequestEvent;
use Symfony\Component\HttpKernel\KernelEvents;

/**
 * The standard routes for Symfony. It takes the router's place for them, and the kernel calls them like any controller.
 */
final readonly class SymfonySubscriber implements EventSubscriberInterface
{
	/** The router has 32, and the firewall 8. */
	private const PRIORITY = 33;

	public function __construct(private Routes $routes)
	{
	}

	public static function getSubscribedEvents(): array
	{
		return [KernelEvents::REQUEST => ['route', self::PRIORITY]];
	}

	public function route(RequestEvent $event): void
	{
		$controller = $event->isMainRequest() ? HttpFoundation::controller($this->routes, $event->getRequest()) : null;
		if ($controller !== null) {
			$event->getRequest()->attributes->add(['_controller' => $controller, '_route' => 'tally', '_route_params' => []]);
			// The firewall, and the application's own listeners, would ask for a login or start a session.
			$event->stopPropagation();
		}
	}
}
