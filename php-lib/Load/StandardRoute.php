<?php declare(strict_types = 1);

namespace Tally\Load;

/**
 * The standard routes, by the last part of their path.
 */
enum StandardRoute: string
{
	case Static = 'static';
	case Json = 'json';
	case DatabaseRead = 'db-read';
	case Io = 'io';
	case Environment = 'environment';
}
