<?php declare(strict_types = 1);

namespace Tally\Checksum;

use ReflectionClass;
use Tally\Exception\InvalidSettingException;

/**
 * Tells one version of a benchmark from another. Any change to what it hashes splits every stored series.
 *
 * @internal
 */
final class Checksums
{
	/** @var array<string, list<Piece>> by file */
	private array $pieces = [];

	/** @var array<class-string, ClassCode> */
	private array $classes = [];

	/**
	 * @param array{class-string, string} $names a class, and after it all that the benchmark calls
	 */
	public function of(array $names): string
	{
		[$class] = $names;
		$this->classes[$class] ??= new ClassCode(new ReflectionClass($class), $this->piecesOf(...));

		return $this->classes[$class]->checksum(array_slice($names, 1));
	}

	/**
	 * @return list<Piece> none for a class of PHP's, or one from eval()
	 */
	private function piecesOf(string $file): array
	{
		if (!extension_loaded('tokenizer')) {
			throw new InvalidSettingException("Tally needs PHP's tokenizer extension. Install it, and load it in php.ini.");
		}

		return $this->pieces[$file] ??= is_file($file) ? (new PieceReader((string) file_get_contents($file)))->read() : [];
	}
}
