<?php declare(strict_types = 1);

require __DIR__ . '/autoload.php';

Tally\Worker\Worker::preload();
Tally\Hooks\serve();
Tally\Worker\Worker::answerRequest();
