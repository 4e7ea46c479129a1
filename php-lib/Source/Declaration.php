<?php declare(strict_types = 1);

namespace Tally\Source;

/**
 * A named class or trait, or one of its methods.
 *
 * @internal
 */
final readonly class Declaration
{
	/**
	 * @param int $number its place among the file's declarations, which editing attributes does not move
	 * @param string $name "Class" or "Class::method"
	 * @param int $head the offset of its first keyword
	 * @param list<Listing<Attribute>> $groups
	 */
	public function __construct(
		public int $number,
		public string $name,
		public int $line,
		public int $head,
		public array $groups,
		public Scope $scope,
	) {
	}
}
