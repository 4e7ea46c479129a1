<?php declare(strict_types = 1);

require __DIR__ . '/autoload.php';

// Tally leaves no cycles behind, so the collector is on only while a data provider runs.
gc_disable();
Tally\Hooks\attach();
(new Tally\Suite\SuiteProcess())->answerRequests();
