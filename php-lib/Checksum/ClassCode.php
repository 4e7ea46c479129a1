<?php declare(strict_types = 1);

namespace Tally\Checksum;

use ReflectionClass;

/**
 * The pieces in the files of a class, its parents and its traits. A checksum covers those that a benchmark can reach.
 *
 * @internal
 */
final class ClassCode
{
	/** @var array<string, list<Piece>> */
	private array $byName = [];

	/** @var list<Piece> what every benchmark of the class depends on */
	private array $common = [];

	/** @var list<Piece> what a computed name may mean */
	private array $helpers = [];

	/**
	 * @param ReflectionClass<object> $class
	 * @param callable(string): list<Piece> $piecesOf gives those of a file
	 */
	public function __construct(ReflectionClass $class, callable $piecesOf)
	{
		$namesByFile = [];
		foreach (self::family($class) as $relative) {
			$namesByFile[(string) $relative->getFileName()][] = strtolower($relative->getShortName());
		}
		foreach ($namesByFile as $file => $names) {
			foreach ($piecesOf($file) as $piece) {
				if ($piece->members !== null && array_intersect($piece->names, $names) !== []) {
					$this->addRelative($piece);
				} else {
					$this->add($piece);
				}
			}
		}
	}

	/**
	 * @param list<string> $called the names of methods and functions
	 */
	public function checksum(array $called): string
	{
		$start = new Piece();
		$start->mention(implode(' ', $called));
		$pending = [$start, ...$this->common];
		$texts = $followed = [];
		while (($piece = array_pop($pending)) !== null) {
			if (isset($texts[spl_object_id($piece)])) {
				continue;
			}
			$texts[spl_object_id($piece)] = $piece->text;
			foreach (array_intersect_key(array_diff_key($piece->words, $followed), $this->byName) as $word => $unused) {
				$followed[$word] = true;
				array_push($pending, ...$this->byName[$word]);
			}
			array_push($pending, ...$piece->members ?? [], ...$piece->isDynamic ? $this->helpers : []);
		}
		sort($texts, SORT_STRING);

		return hash('xxh3', implode("\n", $texts));
	}

	private function add(Piece $piece): void
	{
		foreach ($piece->names as $name) {
			$this->byName[$name][] = $piece;
		}
		if ($piece->names === [] || $piece->isHook || str_starts_with($piece->names[0], '__')) {
			$this->common[] = $piece;
		}
	}

	/**
	 * Its members count one by one, while another class in the file counts as a whole.
	 */
	private function addRelative(Piece $class): void
	{
		$this->common[] = $head = clone $class;
		$head->members = null;
		foreach ($class->members ?? [] as $member) {
			$this->add($member);
			if (!str_starts_with($member->names[0] ?? '', 'bench')) {
				$this->helpers[] = $member;
			}
		}
	}

	/**
	 * @param ReflectionClass<object> $class
	 * @return list<ReflectionClass<object>>
	 */
	private static function family(ReflectionClass $class): array
	{
		$nearest = array_filter([$class->getParentClass(), ...array_values($class->getTraits())]);

		return [$class, ...array_merge(...array_map(self::family(...), $nearest))];
	}
}
