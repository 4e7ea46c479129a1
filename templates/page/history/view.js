// What the reader has chosen. All of it is in the URL's fragment, so a link shows the same.

class View {
	#choices;

	constructor(fragment) {
		const choices = this.#choices = new URLSearchParams(fragment.replace(/^#/, ''));
		const station = name => stationsByKey.get(choices.get(name))?.index;
		this.caseId = tracksById.has(choices.get('case')) ? choices.get('case') : null;
		this.missingCase = this.caseId === null ? choices.get('case') : null;
		this.metric = metrics.find(metric => metric.key === choices.get('metric')) ?? metrics[0];
		this.search = choices.get('search') ?? '';
		this.sort = choices.get('sort') ?? 'change';
		this.from = station('from') ?? 0;
		this.to = Math.max(this.from, station('to') ?? stations.length - 1);
		this.picked = station('at') ?? null;
		this.growth = choices.get('by');
		this.isJoined = choices.has('join');
		this.isFromZero = choices.has('zero');
		const isSystemDark = matchMedia('(prefers-color-scheme: dark)').matches;
		this.isDark = choices.has('theme') ? choices.get('theme') === 'dark' : isSystemDark;
	}

	// The stations of a case's charts: a young case leaves out those before its time.
	get span() {
		const own = tracksById.get(this.caseId);
		const from = Math.max(this.from, Math.min(...own.map(track => track.places[0])));
		const to = Math.min(this.to, Math.max(...own.map(track => track.places.at(-1))));
		return from <= to ? {from, to} : this;
	}

	get isZoomed() {
		return this.from > 0 || this.to < stations.length - 1;
	}

	// A choice that is null, false or empty is dropped.
	link(changes) {
		const choices = new URLSearchParams(this.#choices);
		for (const [name, value] of Object.entries(changes)) {
			if (value) {
				choices.set(name, value === true ? 1 : value);
			} else {
				choices.delete(name);
			}
		}
		return `#${choices}`;
	}
}

// The choices for a range of stations. One that reaches the end stays open, so its link shows later commits too.
function rangeChoices(from, to) {
	return {from: from > 0 && stations[from].key, to: to < stations.length - 1 && stations[to].key};
}
