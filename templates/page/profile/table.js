// The table of functions. It holds only the first rows, since a profile may have 100,000.

const ROWS_AT_ONCE = 100;

// A column has a title, value(function) to sort by, and cell(value, function). Its key, if any, is a CSS class.
function numberColumn(title, value, format) {
	return {title, value, cell: number => element('td', '', format(number))};
}

function changeColumn(title, value, format) {
	return {title, value, cell: change => element('td', toneOf(change), changeText(change, format))};
}

function shareColumn(title, value, whole) {
	const cell = part => {
		const made = element('td', 'share', shareText(part, whole()));
		made.style.setProperty('--share', `${100 * part / Math.max(whole(), 1)}%`);
		return made;
	};
	return {title, value, cell};
}

function textColumn(title, key, content) {
	const cell = (text, callee) => Object.assign(element('td', key, content(text, callee)), {title: text});
	return {title, key, isText: true, value: callee => callee[key], cell};
}

// The functions of a diff come in the order in which they explain the change.
function rankColumn() {
	return {...numberColumn('Rank', callee => callee.index + 1, countText), key: 'rank'};
}

function naturalDirection(column) {
	return column.key ? 1 : -1;
}

// In full, as far as the column has room.
function callsText(calls) {
	return calls < 1e6 ? countText(calls) : amountText(calls);
}

function numberColumns(model, view) {
	const self = callee => callee.now.self[view.metric];
	const inclusive = callee => callee.now.inclusive[view.metric];
	const total = () => inclusive(model.root);
	if (model.isDiff) {
		return [
			changeColumn('Δ Self', callee => view.change(callee, 'self'), amountText),
			numberColumn('Self', self, amountText),
			changeColumn('Δ Inclusive', callee => view.change(callee, 'inclusive'), amountText),
			numberColumn('Inclusive', inclusive, amountText),
			changeColumn('Δ Calls', callee => callee.now.calls - callee.before.calls, callsText),
			numberColumn('Calls', callee => callee.now.calls, callsText),
		];
	}
	return [
		numberColumn('Self', self, amountText),
		shareColumn('Self %', self, total),
		numberColumn('Inclusive', inclusive, amountText),
		shareColumn('Inclusive %', inclusive, total),
		numberColumn('Calls', callee => callee.now.calls, callsText),
	];
}

class Table {
	constructor(section, model, view, onPick) {
		const nameButton = (name, callee) => {
			const parts = splitName(name).map(part => element('span', '', part));
			return Object.assign(element('button', '', ...parts), {onclick: () => onPick(callee)});
		};
		this.model = model;
		this.body = section.querySelector('tbody');
		this.more = section.querySelector('#more');
		this.more.onclick = () => this.#addRows();
		this.columns = [
			...model.isDiff ? [rankColumn()] : [],
			textColumn('Function', 'name', nameButton),
			...numberColumns(model, view),
			textColumn('File', 'location', location => element('bdi', '', location)),
		];
		for (const column of this.columns) {
			const button = Object.assign(element('button', '', column.title), {onclick: () => this.#sortBy(column)});
			column.header = element('th', column.key ?? (column.title.includes('Inclusive') ? 'wide' : ''), button);
			section.querySelector('thead tr').append(column.header);
		}
		this.sorted = this.columns[model.isDiff ? 0 : 1];
		this.direction = naturalDirection(this.sorted);
	}

	#sortBy(column) {
		this.direction = column === this.sorted ? -this.direction : naturalDirection(column);
		this.sorted = column;
		this.refresh();
	}

	refresh() {
		const {sorted, direction} = this;
		for (const column of this.columns) {
			column.header.ariaSort = column === sorted ? (direction > 0 ? 'ascending' : 'descending') : null;
		}
		const keyOf = sorted.isText ? callee => sorted.value(callee).toLowerCase() : sorted.value;
		this.rows = this.model.functions.filter(callee => callee.matches).map(callee => ({callee, key: keyOf(callee)}));
		this.rows.sort((one, other) => direction * ((one.key > other.key) - (one.key < other.key)));
		this.body.replaceChildren();
		this.#addRows();
	}

	#addRows() {
		const shown = this.body.rows.length;
		for (const {callee} of this.rows.slice(shown, shown + Math.max(ROWS_AT_ONCE, shown))) {
			this.body.append(element('tr', '', ...this.columns.map(column => column.cell(column.value(callee), callee))));
		}
		const left = this.rows.length - this.body.rows.length;
		this.more.hidden = left === 0;
		this.more.textContent = `Show more (${countText(left)} left)`;
	}
}
