// What every page has: its data and a tooltip.

const byId = id => document.getElementById(id);
const data = JSON.parse(byId('data').textContent);

// Beside a point of the window. Each line is a text or a node.
function showTip(title, lines, x, y) {
	const tip = byId('tip');
	tip.hidden = false;
	tip.replaceChildren(element('b', '', title), ...lines.map(line => element('p', '', line)));
	tip.style.left = '0'; // so that it is measured at its full width
	tip.style.left = `${Math.max(0, Math.min(x + 14, document.body.clientWidth - tip.offsetWidth - 8))}px`;
	tip.style.top = `${y + tip.offsetHeight + 18 < innerHeight ? y + 18 : y - tip.offsetHeight - 8}px`;
}

function hideTip() {
	byId('tip').hidden = true;
}
