// Connects the controls, the URL's fragment, the overview and the page of a case.

const overview = new Overview(byId('cases'), choose);
const casePage = new CasePage(byId('case'), choose);
const hasApartPoints = tracks.some(track => track.hasApartPoints);
let view = null;

// Only the way to a case and back is a step in the browser's history.
function choose(changes) {
	const fragment = view.link(changes);
	refresh(fragment); // browsers pass over changes of the URL that come too fast
	history.replaceState(null, '', fragment);
}

function showHeader() {
	const title = view.caseId ?? data.title;
	const [namespace, name] = splitName(title);
	document.title = `${title} · Tally`;
	byId('title').replaceChildren(element('span', '', namespace), name);
	byId('kind').textContent = ['Tally history', view.caseId && data.title, data.line].filter(Boolean).join(' · ');
	const totals = [
		['cases', countText(tracksById.size)],
		[stations[0]?.commit ? 'commits' : 'runs', countText(new Set(stations.map(({commit, index}) => commit ?? index)).size)],
		['latest', stations.length > 0 ? dateText(stations.at(-1)) : ''],
	];
	byId('totals').replaceChildren(...totals.map(([label, text]) => element('div', '', element('dt', '', label), element('dd', '', text))));
	const notes = [
		...data.notes,
		hasApartPoints && !view.isJoined && 'Results from other versions of a benchmark, PHP builds or machines are kept apart. “Join series” compares them.',
		view.missingCase !== null && `This page has no case ${view.missingCase}.`,
	];
	byId('notes').replaceChildren(...notes.filter(Boolean).map(note => element('p', 'note', note)));
}

function showRanges() {
	const last = stations.length - 1;
	const noun = stations[0].commit ? 'commit' : 'run';
	const ranges = [
		[`All ${noun}s`, 0, last],
		...[1, 10, 100].filter(count => count < last).map(count => [`Last ${count > 1 ? plural(count, noun) : noun}`, last - count, last]),
		...releases.filter(({index}) => index < last).reverse().map(station => [`Since ${station.releases.at(-1)}`, station.index, last]),
		[`${stations[view.from].name} to ${stations[view.to].name}`, view.from, view.to],
	];
	const chosen = ranges.findIndex(([, from, to]) => from === view.from && to === view.to);
	const select = byId('since');
	const kept = chosen === ranges.length - 1 ? ranges : ranges.slice(0, -1);
	select.replaceChildren(...kept.map(([label]) => new Option(label)));
	select.selectedIndex = chosen;
	select.onchange = () => choose(rangeChoices(...ranges[select.selectedIndex].slice(1)));
}

function showControls() {
	if (byId('search').value !== view.search) {
		byId('search').value = view.search;
	}
	byId('metric').querySelector(`[value=${view.metric.key}]`).checked = true;
	byId('join').hidden = !(view.caseId ? tracksById.get(view.caseId).some(track => track.hasApartPoints) : hasApartPoints);
	byId('join').control.checked = view.isJoined;
	byId('zero').control.checked = view.isFromZero;
	byId('reset').disabled = !view.isZoomed;
	byId('back').href = view.link({case: null, at: null});
	showRanges();
}

function refresh(fragment = location.hash) {
	const earlierId = view?.caseId ?? null;
	view = new View(fragment);
	document.documentElement.classList.toggle('dark', view.isDark);
	document.body.classList.toggle('at-case', view.caseId !== null);
	showHeader();
	if (metrics.length === 0) {
		return;
	}
	showControls();
	if (view.caseId === null) {
		casePage.clear();
		overview.show(view, earlierId)?.focus();
		byId('matches').value = plural(overview.rows.length, 'case');
		return;
	}
	byId('matches').value = '';
	casePage.show(view);
	if (view.caseId !== earlierId) {
		byId('title').focus();
		scrollTo(0, 0);
	}
}

function showNeighbour(step) {
	const ids = overview.select(view).map(row => row.track.id);
	const id = ids[ids.indexOf(view.caseId) + step];
	if (id !== undefined) {
		choose({case: id});
	}
}

function goBack() {
	if (view.caseId === null) {
		choose({search: null});
	} else if (view.isZoomed || view.picked !== null) {
		choose({from: null, to: null, at: null});
	} else {
		byId('back').click();
	}
}

function pressAnywhere(event) {
	const isTyping = event.target === byId('search');
	const firstCase = () => overview.body.querySelector('a');
	const actions = view.caseId !== null ? {j: () => showNeighbour(1), k: () => showNeighbour(-1)}
		: isTyping ? {Enter: () => firstCase()?.click(), ArrowDown: () => firstCase()?.focus()}
		: {'/': () => byId('search').select()};
	const action = event.key === 'Escape' ? goBack : actions[event.key];
	if (action && !event.ctrlKey && !event.metaKey && !event.altKey) {
		event.preventDefault();
		action();
	}
}

document.body.classList.toggle('is-empty', metrics.length === 0);
byId('empty').hidden = metrics.length > 0;
byId('title').tabIndex = -1;
radioGroup(byId('metric'), 'metric', metrics);
addEventListener('hashchange', () => refresh());
addEventListener('keydown', pressAnywhere);
matchMedia('(prefers-color-scheme: dark)').addEventListener('change', () => refresh());
byId('search').addEventListener('input', ({target}) => choose({search: target.value}));
byId('metric').addEventListener('change', ({target}) => choose({metric: target.value}));
byId('join').addEventListener('change', ({target}) => choose({join: target.checked}));
byId('zero').addEventListener('change', ({target}) => choose({zero: target.checked}));
byId('reset').addEventListener('click', () => choose({from: null, to: null}));
byId('theme').addEventListener('click', () => choose({theme: view.isDark ? 'light' : 'dark'}));
refresh();
