// The table of all cases. It holds only the first rows, and draws a sparkline when it comes near the window.

const ROWS_AT_ONCE = 100;
const SPARK_WIDTH = 180;

// The lowest and the highest value of each stretch of two pixels are kept, so that no spike is lost.
function sparkline({track, points, harm}, {metric, from, to}) {
	const {places} = track;
	const values = track.values(metric.value);
	const stretches = [];
	let [low, high] = [Infinity, 0];
	const across = place => to > from ? SPARK_WIDTH * (place - from) / (to - from) : SPARK_WIDTH / 2;
	for (const point of points) {
		const stretch = stretches[across(places[point]) >> 1] ??= [point, point];
		stretch[0] = values[point] < values[stretch[0]] ? point : stretch[0];
		stretch[1] = values[point] >= values[stretch[1]] ? point : stretch[1];
		[low, high] = [Math.min(low, values[point]), Math.max(high, values[point])];
	}
	// A change of less than 2 % does not fill the height.
	const span = Math.max(high - low, high / 50) || 1;
	const at = point => `${across(places[point]).toFixed(1)} ${(14 - 22 * (values[point] - (low + high) / 2) / span).toFixed(1)}`;
	const kept = [points[0], ...stretches.flatMap(stretch => stretch.sort((one, other) => one - other)), points.at(-1)];
	const shape = (tag, attributes) => {
		const made = document.createElementNS('http://www.w3.org/2000/svg', tag);
		Object.entries(attributes).forEach(([name, value]) => made.setAttribute(name, value));
		return made;
	};
	const svg = shape('svg', {class: toneOf(harm), viewBox: `0 0 ${SPARK_WIDTH} 28`, preserveAspectRatio: 'none', 'aria-hidden': true});
	svg.append(shape('path', {d: `M${kept.map(at).join('L')}`}), shape('path', {d: `M${at(points.at(-1))}h0`}));
	return svg;
}

const trendWatcher = new IntersectionObserver(entries => {
	for (const {target} of entries.filter(entry => entry.isIntersecting)) {
		trendWatcher.unobserve(target);
		target.draw();
	}
}, {rootMargin: '300px'});

function trendCell(row, view) {
	const cell = element('td', '');
	cell.draw = () => cell.replaceChildren(sparkline(row, view));
	trendWatcher.observe(cell);
	return cell;
}

function nameCell(row, view) {
	const parts = splitName(row.track.id).map(part => element('span', '', part));
	const link = Object.assign(element('a', '', ...parts), {href: view.link({case: row.track.id}), title: row.track.id});
	const isPast = row.end < row.newest;
	return element('td', '', link, isPast ? element('small', '', `last measured at ${stations[row.end].name}`) : '');
}

// Each order has a name for links, a key that rises down the table, and the direction that it shows.
function quantityColumn(title, key) {
	return {
		title,
		classes: `number ${key}`,
		orders: [[key, row => -row[key], 'descending'], [`least-${key}`, row => row[key], 'ascending']],
		cell: (row, {metric}) => element('td', '', quantityText(metric.units, row[key], unitFor(metric.units, row.last))),
	};
}

const COLUMNS = [
	{title: 'Case', classes: 'name', orders: [['name', row => row.rank, 'ascending'], ['last-name', row => -row.rank, 'descending']], cell: nameCell},
	{title: 'Trend', classes: 'trend', orders: [], cell: trendCell},
	{
		title: 'Change',
		classes: 'number change',
		orders: [
			['change', row => row.change === null ? 1 : -Math.abs(row.harm), 'other'],
			['worse', row => -row.harm, 'descending'],
			['better', row => row.harm, 'ascending'],
		],
		cell: (row, {metric}) => row.isNoise
			? Object.assign(element('td', 'faint', percentText(row.change)), {title: 'Within the noise'})
			: changeElement('td', metric, row.change),
	},
	quantityColumn('First', 'first'),
	quantityColumn('Latest', 'last'),
	{
		title: 'From best',
		classes: 'number best',
		orders: [['above-best', row => -Math.abs(relativeChange(row.best, row.last)), 'descending']],
		cell: row => element('td', 'faint', row.last !== row.best ? percentText(relativeChange(row.best, row.last)) : ''),
	},
	{title: 'Steps', classes: 'steps', orders: [['steps', row => -row.steps, 'descending']], cell: row => element('td', '', row.steps || '')},
];

class Overview {
	#measured = {key: null, rows: []};

	constructor(section, choose) {
		this.body = section.querySelector('tbody');
		this.more = section.querySelector('#more');
		this.more.onclick = () => this.#addRows();
		this.body.onclick = ({target}) => target.closest('a') || target.closest('tr').querySelector('a').click();
		this.body.onkeydown = event => this.#press(event);
		for (const column of COLUMNS) {
			const names = column.orders.map(([name]) => name);
			const onclick = () => choose({sort: names[(names.indexOf(this.view.sort) + 1) % names.length]});
			const content = names.length > 0 ? Object.assign(element('button', '', column.title), {onclick}) : column.title;
			column.header = element('th', column.classes, content);
			section.querySelector('thead tr').append(column.header);
		}
		const collator = new Intl.Collator('en', {numeric: true});
		this.ranks = new Map([...tracksById.keys()].sort(collator.compare).map((id, rank) => [id, rank]));
	}

	#measure(view) {
		const {metric, from, to, isJoined} = view;
		const key = [metric.key, from, to, isJoined].join();
		if (key !== this.#measured.key) {
			const rows = tracks.filter(track => track.has(metric)).flatMap(track => {
				const summary = track.summary(metric, view);
				const isShown = ({point}) => track.places[point] > from && track.places[point] <= to && track.isCompared(point, isJoined);
				const steps = track.steps(metric, isJoined).filter(isShown).length;
				if (!summary) {
					return [];
				}
				const isNoise = Boolean(summary.change) && steps === 0 && Math.abs(summary.change) <= track.noise(metric, summary.points);
				const harm = isNoise ? 0 : harmOf(metric, summary.change ?? 0);
				return [{...summary, track, steps, isNoise, harm, rank: this.ranks.get(track.id), searched: track.id.toLowerCase()}];
			});
			const newest = rows.reduce((end, row) => Math.max(end, row.end), 0);
			rows.forEach(row => row.newest = newest);
			this.#measured = {key, rows};
		}
		return this.#measured.rows;
	}

	// Those that have all the words of the search, in the view's order.
	select(view) {
		const words = view.search.toLowerCase().split(/\s+/);
		const orders = COLUMNS.flatMap(column => column.orders);
		this.order = orders.find(([name]) => name === view.sort) ?? orders.find(([name]) => name === 'change');
		const [, keyOf] = this.order;
		return this.#measure(view).filter(row => words.every(word => row.searched.includes(word)))
			.sort((one, other) => keyOf(one) - keyOf(other) || one.rank - other.rank);
	}

	// The rows reach at least to the case that is wanted, whose link is returned.
	show(view, wantedId) {
		this.view = view;
		this.rows = this.select(view);
		for (const column of COLUMNS) {
			column.header.ariaSort = column.orders.includes(this.order) ? this.order[2] : null;
		}
		byId('none').hidden = this.rows.length > 0;
		trendWatcher.disconnect();
		this.body.replaceChildren();
		const wanted = this.rows.findIndex(row => row.track.id === wantedId);
		this.#addRows(wanted + 1);
		return this.body.rows[wanted]?.querySelector('a');
	}

	#addRows(least = 0) {
		const shown = this.body.rows.length;
		for (const row of this.rows.slice(shown, Math.max(least, shown + ROWS_AT_ONCE))) {
			this.body.append(element('tr', '', ...COLUMNS.map(column => {
				const cell = column.cell(row, this.view);
				cell.className += ` ${column.classes}`;
				return cell;
			})));
		}
		const left = this.rows.length - this.body.rows.length;
		this.more.hidden = left === 0;
		this.more.textContent = `Show more (${countText(left)} left)`;
	}

	#press(event) {
		const row = event.target.closest('tr');
		const next = {ArrowDown: row.nextSibling, ArrowUp: row.previousSibling}[event.key];
		if (next) {
			event.preventDefault();
			next.querySelector('a').focus();
		}
	}
}
