// One case: a chart for each metric, its growth, and the commits at which something happened.

const MOST_EVENTS = 200;

function radioGroup(fieldset, name, options, chosen) {
	fieldset.replaceChildren(...options.map(({key, label}) => {
		const input = Object.assign(element('input', ''), {type: 'radio', name, value: key, checked: key === chosen});
		return element('label', '', input, label);
	}));
	return fieldset;
}

class CasePage {
	#timelines = [];
	#growth = null;
	#drawn = null;

	constructor(box, choose) {
		Object.assign(this, {box, choose});
	}

	clear() {
		this.#timelines.splice(0).forEach(timeline => timeline.chart.destroy());
		this.#growth?.destroy();
		this.#growth = this.#drawn = null;
		this.box.replaceChildren();
	}

	// The charts by commit are kept where they can be, and with them the keyboard's place.
	show(view) {
		this.view = view;
		const drawn = JSON.stringify([view.caseId, view.isJoined, view.isDark]);
		if (drawn === this.#drawn) {
			this.#timelines.forEach(timeline => timeline.update(view));
		} else {
			this.clear();
			this.#drawn = drawn;
			this.#build();
		}
		this.#showPicked();
		this.#showGrowth();
		this.#showEvents();
	}

	#build() {
		const {view} = this;
		const all = measuresOf(view.caseId);
		this.measures = [...all.filter(({metric}) => metric === view.metric), ...all.filter(({metric}) => metric !== view.metric)];
		const actions = {onZoom: (from, to) => this.#zoom(from, to), onPick: place => this.#pick(place)};
		this.#timelines = this.measures.map((measure, i) => new TimelineChart(this.box, measure, view, {height: i ? 200 : 300, ...actions}));
		for (const id of ['growth', 'events', 'picked']) {
			this[id] = Object.assign(element('section', ''), {id});
			this.box.append(this[id]);
		}
	}

	#zoom(from, to) {
		const first = Math.max(0, Math.ceil(from));
		const last = Math.min(stations.length - 1, Math.floor(to));
		// The margin of a chart is less than one commit, so zooming out of a short range needs a push.
		const {span} = this.view;
		const isStuck = first === span.from && last === span.to && to - from > last - first + 1;
		if (isStuck || first < last) {
			this.choose(isStuck ? rangeChoices(Math.max(0, first - 1), last + 1) : rangeChoices(first, last));
		}
	}

	#pick(place) {
		this.choose({at: place !== this.view.picked && stations[place].key});
	}

	#showPicked() {
		const station = stations[this.view.picked];
		this.picked.hidden = !station;
		if (station) {
			const facts = [dateText(station, momentFormat), ...station.releases].join(' · ');
			this.picked.replaceChildren(
				element('header', '', element('h2', '', station.subject || station.name)),
				element('p', 'faint', element('code', '', station.commit ?? ''), station.commit ? ' · ' : '', facts),
			);
		}
	}

	#showGrowth() {
		const {view, growth: section} = this;
		const focused = section.contains(document.activeElement) && document.activeElement.name;
		this.#growth?.destroy();
		this.#growth = null;
		const growing = this.measures.filter(({track}) => growthsOf(track).length > 0);
		section.hidden = growing.length === 0;
		if (section.hidden) {
			return;
		}
		const measure = growing.find(({metric}) => metric === view.metric) ?? growing[0];
		const growths = growthsOf(measure.track);
		const growth = growths.find(({name}) => name === view.growth) ?? growths[0];
		const choice = (name, label, options, chosen) => options.length < 2 ? '' : Object.assign(
			radioGroup(element('fieldset', ''), `growth-${name}`, options, chosen),
			{ariaLabel: label, onchange: ({target}) => this.choose({[name]: target.value})},
		);
		section.replaceChildren(element(
			'header',
			'',
			element('h2', '', `Growth with ${growth.name}`),
			choice('by', 'Parameter', growths.map(({name}) => ({key: name, label: name})), growth.name),
			choice('metric', 'Metric', growing.map(({metric}) => metric), measure.metric.key),
		));
		this.#growth = growthChart(section, growth, measure, view);
		if (focused) {
			section.querySelector(`[name=${focused}]:checked`)?.focus();
		}
	}

	// Nodes under their stations.
	#findEvents() {
		const events = new Map();
		const add = (place, node) => events.set(place, [...events.get(place) ?? [], node]);
		releases.forEach(({index, releases: names}) => add(index, `Release ${names.join(', ')}`));
		for (const {track, metric, steps} of this.#timelines) {
			steps.forEach((change, point) => add(track.places[point], element('span', '', `${metric.label} `, changeElement('b', metric, change))));
		}
		for (const track of tracksById.get(this.view.caseId)) {
			track.places.forEach((place, point) => track.changesAt(point).forEach(line => events.get(place)?.includes(line) || add(place, line)));
		}
		return [...events].filter(([place]) => place >= this.view.from && place <= this.view.to).sort(([one], [other]) => other - one);
	}

	#showEvents() {
		const hadFocus = this.events.contains(document.activeElement) && document.activeElement.value;
		const events = this.#findEvents();
		const rows = events.slice(0, MOST_EVENTS).map(([place, nodes]) => {
			const station = stations[place];
			const button = Object.assign(element('button', '', element('code', '', station.name)), {value: place, onclick: () => this.#pick(place)});
			const cells = [[button], [dateText(station)], [station.subject], nodes.flatMap(node => ['\n', node]).slice(1)];
			return element('tr', place === this.view.picked ? 'picked' : '', ...cells.map(cell => element('td', '', ...cell)));
		});
		const rest = events.length > MOST_EVENTS ? `The newest ${MOST_EVENTS} of ${countText(events.length)}. Zoom in for others.` : '';
		this.events.hidden = events.length === 0;
		this.events.replaceChildren(
			element('header', '', element('h2', '', 'Steps, releases and other changes'), element('p', '', rest)),
			element('table', '', element('tbody', '', ...rows)),
		);
		if (hadFocus) {
			this.events.querySelector(`[value="${hadFocus}"]`)?.focus();
		}
	}
}
