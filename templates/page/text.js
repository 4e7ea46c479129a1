// Numbers and names as the page shows them. Names reach the document only as text nodes.

function element(tag, className, ...children) {
	const made = document.createElement(tag);
	made.className = className;
	made.append(...children);
	return made;
}

// The namespace, with its last backslash, and the rest.
function splitName(name) {
	const [namespace] = name.match(/^([^\s(]*\\)?/);
	return [namespace, name.slice(namespace.length)];
}

const grouped = new Intl.NumberFormat('en-US');

function countText(count) {
	return grouped.format(count);
}

// Four significant digits and a unit, as in Tally's reports.
function amountText(amount) {
	if (amount < 1000) {
		return String(amount);
	}
	const rounded = Number(amount.toPrecision(4));
	const step = Math.min(4, Math.floor((String(rounded).length - 1) / 3));
	return (rounded / 1000 ** step).toPrecision(4) + ' KMBT'[step];
}

function shareText(part, whole) {
	return `${(100 * part / Math.max(whole, 1)).toFixed(1)} %`;
}

function changeText(change, format) {
	return change === 0 ? '0' : (change > 0 ? '+' : '−') + format(Math.abs(change));
}

function toneOf(change) {
	return ['good', '', 'bad'][Math.sign(change) + 1];
}

function plural(count, noun) {
	return `${countText(count)} ${noun}${count === 1 ? '' : 's'}`;
}
