// Quantities and their units. An axis has one unit, whatever the sizes of the values on it.

const COUNT_UNITS = [[1, ''], [1e3, 'K'], [1e6, 'M'], [1e9, 'B'], [1e12, 'T']];
const BYTE_UNITS = [[1, ' B'], [2 ** 10, ' KiB'], [2 ** 20, ' MiB'], [2 ** 30, ' GiB'], [2 ** 40, ' TiB']];
const TIME_UNITS = [[1, ' ns'], [1e3, ' µs'], [1e6, ' ms'], [1e9, ' s']];
const RATE_UNITS = [[1, '/s'], [1e3, 'K/s'], [1e6, 'M/s']];

// Such a quantity is whole, and has no noise.
function isExact(units) {
	return units === COUNT_UNITS || units === BYTE_UNITS;
}

function unitFor(units, value) {
	const [size, suffix] = units.findLast(([least]) => Number(value.toPrecision(4)) >= least) ?? units[0];
	return {size, suffix};
}

// Four significant digits, but no fraction of an instruction or a byte.
function quantityText(units, value, unit = unitFor(units, value)) {
	const isWhole = value === 0 || (isExact(units) && unit.size === 1);
	const scaled = value / unit.size;
	return (isWhole || scaled >= 9999.5 ? countText(Math.round(scaled)) : scaled.toPrecision(4)) + unit.suffix;
}

// A ratio like 0.05, with as many decimals as it takes to tell it from nothing.
function percentText(ratio) {
	if (!Number.isFinite(ratio)) {
		return 'from 0';
	}
	return changeText(100 * ratio, size => {
		const text = size >= 100 ? countText(Math.round(size)) : size.toFixed(size < 1 ? 2 : 1);
		return `${size < 0.005 ? '<0.01' : text} %`;
	});
}
