<?php declare(strict_types = 1);

require __DIR__ . '/autoload.php';

Tally\Hooks\attach();
(new Tally\Suite\SuiteProcess())->answerRequests();
