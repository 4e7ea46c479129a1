<?php declare(strict_types = 1);

// Runs before the benchmark's file in every case, and is not counted.
date_default_timezone_set('UTC');
