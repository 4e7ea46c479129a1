<?php

/**
 * @generate-class-entries
 * @generate-legacy-arginfo 80200
 */

namespace Tally\Hooks;

/** Where php-lib/ is. Resolving its descriptor's path would leave this process's id in PHP's caches. */
function library(): string
{
}

/** Makes this process the one that talks to the orchestrator, and ends it when the orchestrator ends. */
function attach(): void
{
}

/** Forks a worker for each request of the orchestrator. It returns only in the workers. */
function serve(): void
{
}

/** The orchestrator's next line, or null when it has closed the channel. */
function receive(): ?string
{
}

/** Sends bytes to the orchestrator, unless this process is a fork that the user's code made. */
function send(string $line): void
{
}

/** Ends this process at once if it is a fork that the user's code made. */
function leave_if_forked(int $exitCode): void
{
}

/** Makes the cost of later allocations independent of earlier ones. */
function settle_heap(): void
{
}

/** Starts the simulation, with empty caches. */
function start(): void
{
}

function stop(): void
{
}

/**
 * Counts one call, as the profile's part of this name, and returns its peak of memory in bytes.
 * Without a name the call is made in the same way but not counted.
 *
 * @param list<mixed> $arguments
 */
function span(?string $label, \Closure $function, array $arguments): int
{
}

/**
 * Times some calls. In each, the first step gets the arguments and every other one the result of the step before.
 * With `$await` they are a chain, and it gets each result that is an object. It returns a list of the value that is
 * to replace the object, or an empty one if no object of that class needs replacing.
 * The times are nanoseconds of all calls together, and only `duration` includes pauses. `memory` is the last call's.
 *
 * @param list<\Closure> $steps
 * @param list<mixed> $arguments
 * @return array{steps: list<int>, duration: int, user: int, system: int, memory: int, collections: int, collectionTime: int}
 */
function time_calls(array $steps, array $arguments, int $calls, ?\Closure $beforeCall, ?\Closure $await): array
{
}

/**
 * Goes on running on that CPU, if it may. Neither the process nor its children are bound to it afterwards.
 */
function move_to_cpu(int $cpu): void
{
}

/** How much of the last span, run natively, was spent asleep. */
function waiting_percent(): int
{
}

function pause(): void
{
}

function resume(): void
{
}
