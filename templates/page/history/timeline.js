// The chart of one metric of one case, by commit.

const MOST_RULED_SPLITS = 20;
const ROOM_FOR_STEPS = 26; // pixels above and below the line

class TimelineChart {
	constructor(parent, {track, metric}, view, {height, onZoom, onPick}) {
		Object.assign(this, {track, metric, view});
		const all = track.values(metric.value);
		this.points = [...all.keys()].filter(point => all[point] >= 0);
		this.places = this.points.map(point => track.places[point]);
		this.values = this.points.map(point => all[point]);
		const spreads = metric.spread ? track.values(metric.spread) : [];
		this.spreads = this.points.map(point => spreads[point] || 0);
		this.isCompared = this.points.map(point => track.isCompared(point, view.isJoined));
		this.steps = new Map(track.steps(metric, view.isJoined).map(({point, change}) => [point, change]));
		this.splits = [...track.places].filter((_, point) => track.changesAt(point).length > 0);

		// Each point's predecessor in its own series, since a line joins no others.
		const lastOfSeries = new Map();
		this.before = this.points.map((point, index) => {
			const series = track.seriesAt(point, view.isJoined);
			const before = lastOfSeries.get(series);
			lastOfSeries.set(series, index);
			return before;
		});

		this.facts = element('p', '');
		const section = element('section', '', element('header', '', element('h2', '', metric.label), this.facts, this.#legend()));
		parent.append(section);
		const columns = [false, true].map(wanted => this.values.map((value, i) => this.isCompared[i] === wanted ? value : null));
		this.chart = new Chart(section, [this.places, ...columns], {
			label: `${metric.label} by commit`,
			describe: index => this.#describe(index),
			onPick: index => onPick(this.places[index]),
			onZoom,
			height,
			padding: [18, 32, 0, 0],
			cursor: {sync: {key: 'commits'}, points: {size: 8}},
			scales: {x: {time: false, range: () => this.#rangeOfX()}, y: {range: () => this.#rangeOfY(height - 60)}},
			axes: [this.#commitAxis(), quantityAxis(metric.units)],
			series: [{}, this.#series(false, themeColor('other')), this.#series(true, themeColor('curve'))],
			hooks: {draw: [plot => new Marks(plot).draw(marks => this.#mark(marks))]},
		});
		this.#showFacts();
	}

	// For another range, picked commit or start of the axis.
	update(view) {
		this.view = view;
		this.chart.plot.setData(this.chart.plot.data);
		this.#showFacts();
	}

	#showFacts() {
		const {units} = this.metric;
		const summary = this.track.summary(this.metric, this.view);
		this.facts.replaceChildren();
		if (summary) {
			const text = value => quantityText(units, value, unitFor(units, summary.last));
			this.facts.append(element('b', '', text(summary.last)));
			if (summary.change !== null) {
				const change = summary.change === 0 ? 'unchanged' : changeElement('b', this.metric, summary.change);
				const best = element('span', 'whole', `best ${text(summary.best)}`);
				this.facts.append(' · ', change, ` since ${stations[summary.start].name} · `, best);
			}
		}
	}

	#legend() {
		return legend([
			this.spreads.some(Boolean) && {mark: 'band', color: 'var(--curve)', label: 'median ± MAD'},
			this.isCompared.includes(false) && {mark: 'line', color: 'var(--other)', label: 'kept apart'},
			this.steps.size > 0 && {mark: 'step', label: 'step'},
			this.splits.length > 0 && {mark: 'split', label: 'other benchmark or environment'},
			releases.length > 0 && {mark: 'release', label: 'release'},
		].filter(Boolean));
	}

	#rangeOfX() {
		const {from, to} = this.view.span;
		const margin = to > from ? Math.min(0.49, (to - from) / 40) : 0.49;
		return [from - margin, to + margin];
	}

	// At least 2 % of the value, so that a few instructions more do not look like a cliff.
	#rangeOfY(height) {
		let [low, high] = [Infinity, 0];
		const shown = [...this.places.keys()].filter(i => this.places[i] >= this.view.from && this.places[i] <= this.view.to);
		for (const i of shown.length > 0 ? shown : this.places.keys()) {
			low = Math.min(low, this.values[i] - this.spreads[i]);
			high = Math.max(high, this.values[i] + this.spreads[i]);
		}
		low = this.view.isFromZero ? 0 : low;
		const span = Math.max(high - low, high / 50, !isExact(this.metric.units) && high > 0 ? 0 : 2);
		const reach = span / 2 * height / (height - 2 * ROOM_FOR_STEPS);
		return [Math.max(0, (low + high) / 2 - reach), (low + high) / 2 + reach];
	}

	#commitAxis() {
		return axis({
			size: 42,
			gap: 4,
			grid: {show: false},
			ticks: {stroke: themeColor('other'), width: 1, size: 4},
			splits: plot => {
				const {from, to} = this.view.span;
				const stride = Math.max(1, Math.ceil((to - from) * 96 / Math.max(96, plot.bbox.width / uPlot.pxRatio)));
				return Array.from({length: Math.floor((to - from) / stride) + 1}, (_, i) => to - i * stride).reverse();
			},
			values: (_, splits) => splits.map(place => `${stations[place].name}\n${dateText(stations[place])}`),
		});
	}

	// uPlot's own paths would join all points of a column, or none across a gap.
	#series(isCompared, color) {
		const paths = plot => {
			const [stroke, fill] = [new Path2D(), new Path2D()];
			const x = i => plot.valToPos(this.places[i], 'x', true);
			const y = (i, side = 0) => plot.valToPos(this.values[i] + side * this.spreads[i], 'y', true);
			const room = (plot.valToPos(this.places.at(-1) + 1, 'x') - plot.valToPos(this.places[0], 'x')) / this.places.length;
			const continued = new Set(this.before);
			const radius = 1.5 * uPlot.pxRatio;
			for (const [i, before] of this.before.entries()) {
				if (this.isCompared[i] !== isCompared) {
					continue;
				}
				const isAlone = before === undefined && !continued.has(i);
				if (before !== undefined) {
					stroke.moveTo(x(before), y(before));
					stroke.lineTo(x(i), y(i));
					fill.moveTo(x(before), y(before, 1));
					[[i, 1], [i, -1], [before, -1]].forEach(([corner, side]) => fill.lineTo(x(corner), y(corner, side)));
				} else if (isAlone) {
					fill.rect(x(i) - 3 * radius, y(i, 1), 6 * radius, y(i, -1) - y(i, 1));
				}
				if (isAlone || room >= 12) {
					stroke.moveTo(x(i) + radius, y(i));
					stroke.arc(x(i), y(i), radius, 0, 2 * Math.PI);
					stroke.arc(x(i), y(i), radius / 3, 0, 2 * Math.PI);
				}
			}
			return {stroke, fill: this.metric.spread ? fill : null};
		};
		return {stroke: color, fill: `${color}38`, width: 1.75, cap: 'round', paths, points: {show: false, fill: color}};
	}

	#mark(marks) {
		const [faint, split, bad, good] = ['faint', 'curve-3', 'bad', 'good'].map(themeColor);
		releases.toReversed().forEach(station => marks.release(station, faint));
		this.splits.forEach(place => marks.split(place, split, this.splits.length <= MOST_RULED_SPLITS));
		const values = this.track.values(this.metric.value);
		for (const [point, change] of [...this.steps].sort(([, one], [, other]) => Math.abs(other) - Math.abs(one))) {
			marks.step(this.track.places[point], values[point], change, harmOf(this.metric, change) > 0 ? bad : good);
		}
		if (this.view.picked !== null) {
			marks.picked(this.view.picked, themeColor('text'));
		}
	}

	#valueText(index) {
		const {units, label} = this.metric;
		const value = this.values[index];
		if (isExact(units)) {
			return `${countText(value)} ${units === BYTE_UNITS ? 'bytes' : label.toLowerCase()}`;
		}
		const unit = unitFor(units, value);
		const spread = this.spreads[index];
		return quantityText(units, value, unit) + (spread ? ` ± ${Number((spread / unit.size).toPrecision(2))}${unit.suffix}` : '');
	}

	#describe(index) {
		const station = stations[this.places[index]];
		const point = this.points[index];
		const before = this.before[index];
		const change = before === undefined ? 0 : relativeChange(this.values[before], this.values[index]);
		const since = change === 0 ? [] : ['  ', changeElement('span', this.metric, change), ` from ${stations[this.places[before]].name}`];
		const step = this.steps.get(point);
		const lines = [
			station.subject,
			element('span', 'faint', dateText(station, momentFormat)),
			element('span', '', element('strong', '', this.#valueText(index)), ...since),
			step !== undefined && element('span', toneOf(harmOf(this.metric, step)), `A step of ${percentText(step)}`),
			station.skipped > 0 && element('span', 'faint', `After ${plural(station.skipped, 'commit')} without results`),
			...this.track.changesAt(point),
			!this.isCompared[index] && element('span', 'faint', 'Not compared with the latest result'),
		];
		return [[station.name, ...station.releases].join(' · '), lines.filter(Boolean)];
	}
}
