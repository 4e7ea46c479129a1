// Fills the page, and draws its charts again when the colours or the overlay change.

const prefersDark = matchMedia('(prefers-color-scheme: dark)');
const overlay = byId('earlier').firstChild;
let chosenDark = null;
let charts = [];

function momentText(microseconds) {
	return new Date(microseconds / 1000).toLocaleString('sv', {dateStyle: 'short', timeStyle: 'short'});
}

function isDark() {
	return chosenDark ?? prefersDark.matches;
}

function draw() {
	document.documentElement.classList.toggle('dark', isDark());
	charts.forEach(chart => chart.destroy());
	const boxes = document.querySelectorAll('.curves');
	charts = data.routes.flatMap((route, i) => {
		const drawers = route.levels.some(level => level.rate) ? [drawThroughput, drawLatency] : [];
		boxes[i].replaceChildren(...drawers.map(() => element('div', '')));
		return drawers.map((drawer, at) => drawer(boxes[i].children[at], route, overlay.checked && route.before));
	});
}

function fillComparison({name, startedAtUs, differences, notes}) {
	byId('earlier').hidden = byId('comparison').hidden = false;
	byId('comparison').append(
		element('h2', '', `Compared with ${name ?? 'an earlier run'}, of ${momentText(startedAtUs)}`),
		element('p', '', differences.length ? 'The runs differ in:' : 'Nothing that the runs recorded of their setting differs.'),
		points(differences, 'differences'),
		points(notes, 'faint'),
	);
}

document.title = `Load test · ${data.verdict}`;
Object.assign(byId('verdict'), {textContent: data.verdict, className: data.passed ? '' : 'bad'});
byId('when').textContent = [momentText(data.startedAtUs), data.facts.Target].join(' · ');
byId('notes').append(...[data.facts.Load, ...data.notes].filter(Boolean).map(note => element('p', 'note', note)));
byId('summary').append(summaryTable(), points(data.legend, 'faint'));
byId('routes').append(...data.routes.map(routeSection));
byId('facts').append(...Object.entries(data.facts).flatMap(([label, text]) => [element('dt', '', label), element('dd', '', text)]));
if (data.comparison) {
	fillComparison(data.comparison);
}
draw();

prefersDark.addEventListener('change', draw);
overlay.addEventListener('change', draw);
byId('theme').addEventListener('click', () => {
	chosenDark = !isDark();
	draw();
});
