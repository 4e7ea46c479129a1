<?php declare(strict_types = 1);

$counts = array_count_values(str_split(str_repeat('the quick brown fox jumps over the lazy dog', 50)));
arsort($counts);

return array_key_first($counts);
