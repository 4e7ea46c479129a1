// Connects the controls, the graph and the table.

const model = new Model(data);
const view = new View(data.metric);
const graph = new Graph(byId('graph'), model, view, {onSelect: showSelected, onHover: showFrameTip});
const table = new Table(byId('functions'), model, view, showFunction);
let found = []; // the frames that the search matches, the heaviest first

function describe(frame) {
	const {metric} = view;
	const {now, before} = frame;
	if (!model.isDiff) {
		const share = shareText(now.inclusive[metric], model.root.now.inclusive[metric]);
		const total = `${amountText(now.inclusive[metric])} ${metric} (${share})`;
		return frame.parent ? [total, `self ${amountText(now.self[metric])}`, plural(now.calls, 'call')] : [total];
	}
	const change = part => changeText(view.change(frame, part), amountText);
	const total = `${amountText(before.inclusive[metric])} → ${amountText(now.inclusive[metric])} ${metric} (${change('inclusive')})`;
	return frame.parent ? [total, `self ${change('self')}`, `${countText(before.calls)} → ${plural(now.calls, 'call')}`] : [total];
}

function showSelected(frame) {
	const [name, facts] = byId('frame').children;
	name.textContent = frame.callee.name;
	facts.textContent = [...describe(frame), frame.callee.location].filter(Boolean).join(' · ');
	byId('reset').disabled = graph.zoomed === model.root;
}

function showFrameTip(frame, {clientX, clientY}) {
	if (frame) {
		showTip(frame.callee.name, [frame.callee.location, describe(frame).join(' · ')], clientX, clientY);
	} else {
		hideTip();
	}
}

function heaviestFrames(test) {
	return model.outermostFrames(test).filter(frame => view.weight(frame) > 0)
		.sort((one, other) => view.weight(other) - view.weight(one));
}

function showFunction(callee) {
	// A function that only one side of a diff has needs that side's widths.
	if (model.isDiff && callee[view.side].inclusive[view.metric] === 0) {
		byId('side').querySelector('input:not(:checked)').click();
	}
	graph.zoom(heaviestFrames(other => other === callee)[0] ?? model.root);
	byId('graph').focus();
}

function search() {
	const text = byId('search').value.trim().toLowerCase();
	view.isSearching = text !== '';
	for (const callee of model.functions) {
		callee.matches = callee.searched.includes(text);
	}
	found = view.isSearching ? heaviestFrames(callee => callee.matches) : [];
	table.refresh();
	graph.layOut();
	const share = shareText(found.reduce((sum, frame) => sum + view.weight(frame), 0), view.weight(model.root));
	byId('matches').value = view.isSearching ? `${plural(table.rows.length, 'function')}, ${share}` : '';
}

function zoomToMatch(step) {
	const at = found.indexOf(graph.zoomed);
	graph.zoom(found.at(at < 0 ? 0 : (at + step) % found.length) ?? graph.zoomed);
}

function refresh() {
	document.documentElement.classList.toggle('dark', view.isDark);
	graph.refresh();
	search();
	byId('legend').replaceChildren(...graph.palette.legend().map(([label, color]) => {
		const swatch = element('i', '');
		swatch.style.background = color;
		return element('li', '', swatch, label);
	}));
}

function showTotal(metric) {
	const now = model.root.now.inclusive[metric];
	const value = element('dd', '', amountText(now));
	if (model.isDiff) {
		const before = model.root.before.inclusive[metric];
		const change = changeText(now - before, amount => before ? shareText(amount, before) : amountText(amount));
		value.append(' ', element('span', toneOf(now - before), change));
	}
	byId('totals').append(element('div', '', element('dt', '', metric), value));
}

function showHeader() {
	document.title = `${data.title} · Tally`;
	byId('title').textContent = data.title;
	byId('kind').textContent = model.isDiff ? 'Tally diff' : 'Tally profile';
	byId('notes').append(...data.notes.map(note => element('p', 'note', note)));
	byId('side').hidden = !model.isDiff;
	byId('side').elements[1].checked = true;
	byId('metric').querySelector(`[value=${view.metric}]`).checked = true;
	showTotal('instructions');
	showTotal('cycles');
}

function pressAnywhere(event) {
	if (event.key === '/' && event.target !== byId('search')) {
		event.preventDefault();
		byId('search').select();
	} else if (event.key === 'Escape') {
		byId('search').value = '';
		search();
		graph.zoom(model.root);
	}
}

function change(choice) {
	Object.assign(view, choice);
	refresh();
}

addEventListener('keydown', pressAnywhere);
byId('search').addEventListener('input', search);
byId('search').addEventListener('keydown', event => event.key === 'Enter' && zoomToMatch(event.shiftKey ? -1 : 1));
byId('metric').addEventListener('change', event => change({metric: event.target.value}));
byId('side').addEventListener('change', event => change({side: event.target.value}));
byId('theme').addEventListener('click', () => change({isDark: !view.isDark}));
byId('reset').addEventListener('click', () => graph.zoom(model.root));
showHeader();
refresh();
