// The history. A station is a commit, the changes on top of one, or without git a run; a track is a case under one
// instrument. Columns are unpacked when they are first needed.

const METRICS = [
	{key: 'instructions', label: 'Instructions', instrument: 'count', value: 0, units: COUNT_UNITS},
	{key: 'cycles', label: 'Cycles', instrument: 'count', value: 1, units: COUNT_UNITS},
	{key: 'memory', label: 'Memory', instrument: 'count', value: 2, units: BYTE_UNITS},
	{key: 'time', label: 'Time', instrument: 'time', value: 0, spread: 1, units: TIME_UNITS},
	{key: 'timed-memory', label: 'Memory when timed', instrument: 'time', value: 2, units: BYTE_UNITS},
	{key: 'rps', label: 'Maximum rate', instrument: 'load', value: 0, units: RATE_UNITS, leastNoise: 0.1, isHigherBetter: true},
	{key: 'p50', label: 'Load p50', instrument: 'load', value: 1, units: TIME_UNITS, leastNoise: 0.2},
	{key: 'p99', label: 'Load p99', instrument: 'load', value: 2, units: TIME_UNITS, leastNoise: 0.5},
];

const FEWEST_MOVES = 4;
const MOVES_OF_NOISE = 3;

const dayFormat = new Intl.DateTimeFormat('sv', {dateStyle: 'short'});
const momentFormat = new Intl.DateTimeFormat('sv', {dateStyle: 'short', timeStyle: 'short'});

function dateText(station, format = dayFormat) {
	const date = new Date(station.date * 1000);
	return Number.isNaN(date.getTime()) ? '' : format.format(date);
}

// A key names the station in links, also on a later page with more commits.
const stations = data.stations.map((station, index) => {
	const dirt = station.isDirty ? '+' : '';
	return {
		...station,
		index,
		name: station.commit ? station.commit.slice(0, 7) + dirt : `run ${index + 1}`,
		key: station.commit ? station.commit.slice(0, 12) + (dirt && '-dirty') : `run-${index + 1}`,
		subject: station.isDirty && station.commit ? 'Uncommitted changes' : station.subject ?? '',
	};
});
const stationsByKey = new Map(stations.map(station => [station.key, station]));
const releases = stations.filter(station => station.releases.length > 0);

class Track {
	#columns = new Map();

	constructor(packed) {
		this.packed = packed;
		this.id = packed.id;
		this.count = packed.count;
	}

	#column(key, text, finish = numbers => numbers) {
		if (!this.#columns.has(key)) {
			this.#columns.set(key, finish(unpack(text, this.count)));
		}
		return this.#columns.get(key);
	}

	// The station of each point.
	get places() {
		return this.#column('places', this.packed.missed, missed => {
			const places = new Uint32Array(missed);
			for (let point = 0; point < places.length; point++) {
				places[point] += point;
			}
			return places;
		});
	}

	get hasApartPoints() {
		return this.#apart.includes(1);
	}

	has(metric) {
		return metric.instrument === this.packed.instrument && this.packed.values[metric.value] !== null;
	}

	values(index) {
		const {numbers, unit} = this.packed.values[index] ?? {numbers: null};
		const scale = column => unit === 1 ? column : column.map(number => number * unit);
		return numbers === null ? new Float64Array(this.count).fill(NaN) : this.#column(index, numbers, scale);
	}

	isCompared(point, isJoined) {
		return isJoined || this.#apart[point] === 0;
	}

	// Equal for the points that a line may join.
	seriesAt(point, isJoined) {
		return this.isCompared(point, isJoined) ? '' : `${this.#versions[point]} ${this.#setups[point]}`;
	}

	get #apart() {
		return this.#column('apart', this.packed.apart, apart => new Uint8Array(apart));
	}

	get #versions() {
		return this.#column('versions', this.packed.versions);
	}

	get #setups() {
		return this.#column('setups', this.packed.setups);
	}

	// What else than the code differs from the point before, as lines of text.
	changesAt(point) {
		if (point === 0) {
			return [];
		}
		const version = this.packed.instrument === 'load' ? 'Another server, mode, HTTP version or I/O delay' : 'Another version of the benchmark';
		const changes = this.#versions[point] === this.#versions[point - 1] ? [] : [version];
		const [before, now] = this.#setups.subarray(point - 1);
		if (before !== now) {
			const lines = data.setupChanges[`${before}>${now}`];
			changes.push(...lines.length > 0 ? lines : ['Another environment']);
		}
		return changes;
	}

	steps(metric, isJoined) {
		const {steps, joinedSteps = steps} = this.packed.values[metric.value];
		const [count, ...columns] = isJoined ? joinedSteps : steps;
		const [points, ratios] = columns.map(column => unpack(column, count));
		return Array.from(points, (point, i) => ({point, change: ratios[i] >= 0 ? ratios[i] / 1e6 - 1 : Infinity}));
	}

	// The change between the first and the last point that chance would explain. Times differ more from run to run than
	// within one, which a few runs begin to show.
	noise(metric, points) {
		if (isExact(metric.units)) {
			return 0;
		}
		const values = this.values(metric.value);
		const spread = point => this.values(metric.spread)[point] / values[point] || 0;
		const least = metric.spread ? spread(points[0]) + spread(points.at(-1)) : metric.leastNoise;
		const moves = Float64Array.from(points.slice(1), (point, i) => Math.abs(relativeChange(values[points[i]], values[point])));
		const usualMove = moves.length >= FEWEST_MOVES ? moves.sort()[(moves.length - 1) >> 1] : 0;
		return Math.max(least, MOVES_OF_NOISE * usualMove);
	}

	// The first, last and best of the points between two stations that may be compared, or null if there is none.
	summary(metric, {from, to, isJoined}) {
		const values = this.values(metric.value);
		const {places} = this;
		const apart = this.#apart;
		const points = [];
		let best = metric.isHigherBetter ? 0 : Infinity;
		for (let point = 0; point < this.count && places[point] <= to; point++) {
			if (places[point] >= from && values[point] >= 0 && (isJoined || apart[point] === 0)) {
				points.push(point);
				best = (metric.isHigherBetter ? Math.max : Math.min)(best, values[point]);
			}
		}
		if (points.length === 0) {
			return null;
		}
		const [first, last] = [points[0], points.at(-1)];
		const change = points.length > 1 ? relativeChange(values[first], values[last]) : null;
		return {points, first: values[first], last: values[last], best, change, start: places[first], end: places[last]};
	}
}

function relativeChange(before, after) {
	return before === after ? 0 : after / before - 1;
}

const tracks = data.tracks.map(packed => new Track(packed));
const metrics = METRICS.filter(metric => tracks.some(track => track.has(metric)));
const tracksById = new Map();
for (const track of tracks) {
	tracksById.set(track.id, [...tracksById.get(track.id) ?? [], track]);
}

// The metrics of a case, each with its track.
function measuresOf(id) {
	return metrics.flatMap(metric => tracksById.get(id).filter(track => track.has(metric)).map(track => ({metric, track})));
}

// Above 0 if the change is for the worse.
function harmOf(metric, change) {
	return metric.isHigherBetter ? -change : change;
}

function changeElement(tag, metric, change) {
	return change === null ? element(tag, 'faint', '–') : element(tag, toneOf(harmOf(metric, change)), percentText(change));
}
