// The tables and the section of each route. All figures come as text, except those that a chart needs.

const READING_TONES = {better: 'good', worse: 'bad'};

function cell(...children) {
	return element('td', '', ...children);
}

function failedCell(count) {
	return element('td', count ? 'bad' : '', countText(count));
}

// It scrolls where the screen is narrow.
function tableOf(titles, rows) {
	const heads = titles.map((title, i) => Object.assign(element('th', i ? '' : 'name', title), {scope: 'col'}));
	const body = element('tbody', '', ...rows.map(cells => element('tr', '', ...cells)));
	return element('div', 'scroll', element('table', '', element('thead', '', element('tr', '', ...heads)), body));
}

function points(sentences, className = '') {
	return element('ul', `points ${className}`, ...sentences.map(sentence => element('li', '', sentence)));
}

function figureCell(route, index) {
	const made = cell(route.figures[index]);
	if (route.before) {
		const {text, reading} = route.changes[index];
		made.append(
			element('small', '', `was ${route.before.figures[index]}`),
			element('small', READING_TONES[reading] ?? '', text === '-' ? reading : `${text}, ${reading}`),
		);
	}
	return made;
}

function summaryTable() {
	const titles = ['Route', 'Requests/s', 'Connections', 'Service time', 'p50', 'p99', 'Failed'];
	return tableOf(titles, data.routes.map((route, i) => [
		element('td', 'name', Object.assign(element('a', route.failures.length ? 'bad' : '', route.name), {href: `#route-${i + 1}`})),
		figureCell(route, 0),
		cell(route.concurrency || '-'),
		...[1, 2, 3].map(index => figureCell(route, index)),
		failedCell(route.failed),
	]));
}

function phaseCells(phase) {
	return [cell(phase.rateText), ...phase.timeTexts.map(text => cell(text)), cell(countText(phase.due)), failedCell(phase.failed)];
}

function steadyTable(route) {
	const phases = [['This run', route.steady], ['Earlier run', route.before?.steady]].filter(([, phase]) => phase);
	return tableOf(
		['Run', 'Asked/s', 'Achieved/s', ...data.percentiles, 'Due', 'Failed'],
		phases.map(([label, phase]) => [element('td', 'name', label), cell(phase.askedText), ...phaseCells(phase)]),
	);
}

function levelsTable(route) {
	return tableOf(
		['Connections', 'Requests/s', ...data.percentiles, 'Due', 'Failed'],
		route.levels.map(level => [
			element('td', 'name', `${level.connections}${level.remark && ` (${level.remark})`}`),
			...phaseCells(level),
		]),
	);
}

function routeSection(route, index) {
	const section = Object.assign(element('section', 'route', element('h2', '', route.name)), {id: `route-${index + 1}`});
	section.append(element('p', 'peak', route.peak ?? 'No rate was measured.'));
	if (route.service) {
		section.append(element('p', 'faint', route.service));
	}
	section.append(
		...route.failures.map(sentence => element('p', 'note bad', sentence)),
		...route.notes.map(sentence => element('p', 'note', sentence)),
		element('div', 'curves'),
	);
	if (route.steady) {
		section.append(element('h3', '', 'At a steady rate'), steadyTable(route));
	}
	if (route.levels.length) {
		section.append(element('details', '', element('summary', '', 'The levels of the sweep'), levelsTable(route)));
	}
	return section;
}
