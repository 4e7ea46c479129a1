<?php declare(strict_types = 1);

$candidates = array_fill(2, 999, true);
for ($number = 2; $number * $number <= 1000; $number++) {
	for ($multiple = $number * $number; $multiple <= 1000; $multiple += $number) {
		unset($candidates[$multiple]);
	}
}

return count($candidates);
