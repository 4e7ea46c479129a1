// Reads the columns of numbers that orchestrator/report/packing.c writes, which describes them.

const DIGITS = '0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz+/';
const ENDINGS = "=? !#$%&'()*,-.:;>@[]^_`{|}~";
const SYMBOLS = Uint8Array.from({length: 128}, (_, code) => (DIGITS + ENDINGS).indexOf(String.fromCharCode(code)));

// A missing number is NaN.
function unpack(text, count) {
	const numbers = new Float64Array(count);
	let filled = 0;
	let last = 0;
	let number = 0;
	for (let i = 0; i < text.length; i++) {
		const symbol = SYMBOLS[text.charCodeAt(i)];
		const ending = symbol - DIGITS.length;
		if (ending < 0) {
			number = number * DIGITS.length + symbol;
			continue;
		}
		if (ending < 2) {
			numbers.fill(ending === 0 ? last : NaN, filled, filled += number);
		} else {
			const size = number * 13 + (ending >> 1) - 1;
			numbers[filled++] = last += ending & 1 ? -size : size;
		}
		number = 0;
	}
	return numbers;
}
