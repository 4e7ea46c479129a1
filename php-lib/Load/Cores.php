<?php declare(strict_types = 1);

namespace Tally\Load;

/**
 * The CPUs that this process may really use. The server that is tested has none of Tally's programs to ask.
 *
 * @internal
 */
final readonly class Cores
{
	/**
	 * @param string $root the folder that holds proc/ and sys/
	 */
	public function __construct(private string $root = '')
	{
	}

	/**
	 * Null if the system does not tell, or open_basedir forbids the question.
	 */
	public function available(): ?int
	{
		preg_match('~^Cpus_allowed_list:\s*(\S+)~m', $this->read('/proc/self/status'), $match);
		$allowed = self::expand($match[1] ?? '');
		// The affinity may list CPUs that could be plugged in.
		$online = self::expand($this->read('/sys/devices/system/cpu/online')) ?: $allowed;
		$count = count(array_intersect($allowed, $online));

		return $count === 0 ? null : min([$count, ...$this->quotas()]);
	}

	/**
	 * @param string $list like "0-3,8"
	 * @return list<int>
	 */
	private static function expand(string $list): array
	{
		preg_match_all('~(\d+)(?:-(\d+))?~', $list, $ranges, PREG_SET_ORDER);

		return array_merge(...array_map(static fn (array $ends): array => range((int) $ends[1], (int) end($ends)), $ranges));
	}

	/**
	 * Every cgroup above this one limits it too. In a container the group's own folder is often the mount itself.
	 *
	 * @return iterable<int, int> rounded up
	 */
	private function quotas(): iterable
	{
		preg_match_all('~^\d+:(|(?:\w+,)*cpu(?:,\w+)*):(/.*)$~m', $this->read('/proc/self/cgroup'), $groups, PREG_SET_ORDER);
		foreach ($groups as [, $controllers, $group]) {
			$folder = $controllers === '' ? '/sys/fs/cgroup' : '/sys/fs/cgroup/cpu';
			foreach (explode('/', rtrim($group, '/')) as $name) {
				$folder .= "$name/";
				$limit = $controllers === ''
					? $this->read("{$folder}cpu.max")
					: $this->read("{$folder}cpu.cfs_quota_us") . $this->read("{$folder}cpu.cfs_period_us");
				if (preg_match('~^([1-9]\d*)\s+([1-9]\d*)~', $limit, $numbers) === 1) {
					yield (int) ceil((int) $numbers[1] / (int) $numbers[2]);
				}
			}
		}
	}

	private function read(string $path): string
	{
		return (string) @file_get_contents($this->root . $path);
	}
}
