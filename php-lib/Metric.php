<?php declare(strict_types = 1);

namespace Tally;

enum Metric: string
{
	case Instructions = 'instructions';
	case Cycles = 'cycles';
	case Memory = 'memory';
}
