// Cost against size, for a case whose method has others that differ from it in one number.

const MOST_EARLIER_CURVES = 3;

function numberIn(text) {
	return /^-?\d+(\.\d+)?(e[+-]?\d+)?$/i.test(text) ? Number(text) : NaN;
}

function numberInName(track) {
	return numberIn(track.id.slice(track.id.indexOf('@') + 1));
}

// Each has a name, and the tracks by their value of it. The other parameters are those of the track.
function growthsOf(track) {
	if (track.packed.instrument === 'load') {
		return [];
	}
	const method = other => other.id.split('@')[0];
	const parameters = other => Object.entries(other.packed.parameters ?? {});
	const siblings = tracks.filter(other => other.packed.instrument === track.packed.instrument && method(other) === method(track));
	const numeric = parameters(track).filter(([, text]) => Number.isFinite(numberIn(text))).map(([name]) => name);
	const growth = (name, sizeOf, varied) => {
		const fixed = other => JSON.stringify(parameters(other).filter(([key]) => !varied.includes(key)));
		const members = [...siblings.filter(other => fixed(other) === fixed(track)), track]
			.map(other => [sizeOf(other), other]).filter(([size]) => Number.isFinite(size));
		return {name, members: [...new Map(members)].sort(([one], [other]) => one - other)};
	};
	const byParameter = numeric.map(name => growth(name, other => numberIn(other.packed.parameters?.[name]), [name]));
	const bySize = track.packed.size === undefined ? [] : [growth('size', other => other.packed.size, numeric)];
	const byName = Number.isFinite(numberInName(track)) ? [growth('data set', numberInName, [])] : [];
	// A provider that gives a list numbers its data sets by position.
	const isList = ({members}) => members.every(([number], i) => number === members[0][0] + i);
	const growths = [...byParameter, ...bySize, ...bySize.length > 0 ? [] : byName.filter(one => !isList(one))];
	const sizes = ({members}) => members.map(([size, member]) => `${size} ${member.id}`).join();
	return growths.filter((one, i) => one.members.length > 1 && growths.findIndex(other => sizes(other) === sizes(one)) === i);
}

// The newest station in view, then the picked one, releases, and the oldest.
function growthStations({track, metric}, view) {
	const places = track.summary(metric, view)?.points.map(point => track.places[point]) ?? [];
	const earlier = places.slice(0, -1);
	const released = earlier.filter(place => stations[place].releases.length > 0).reverse();
	const picked = earlier.filter(place => place === view.picked);
	const wanted = [...picked, ...earlier.slice(0, 1), ...released, ...released.length > 0 ? [] : earlier.slice(earlier.length >> 1).slice(0, 1)];
	const chosen = [...new Set(wanted)].slice(0, MOST_EARLIER_CURVES + picked.length).sort((one, other) => other - one);
	return [...places.slice(-1), ...chosen].map(place => stations[place]);
}

function growthChart(parent, {name, members}, measure, view) {
	const {metric} = measure;
	const sizes = members.map(([size]) => size);
	const curves = growthStations(measure, view).map((station, i) => ({
		label: [station.name, station.releases.at(-1), i === 0 && view.to === stations.length - 1 && 'latest'].filter(Boolean).join(' · '),
		color: themeColor(i === 0 ? 'curve' : `curve-${i}`),
		values: members.map(([, track]) => {
			const point = track.places.indexOf(station.index);
			const value = point >= 0 && track.isCompared(point, view.isJoined) ? track.values(metric.value)[point] : NaN;
			return value >= 0 ? value : null;
		}),
	}));
	if (curves.length === 0) {
		parent.append(element('p', 'faint', 'No result in these commits.'));
		return null;
	}
	const values = curves.flatMap(curve => curve.values).filter(value => value !== null).sort((one, other) => one - other);
	const [low, high] = [values[0], values.at(-1)];
	const isLogX = sizes[0] > 0 && sizes.at(-1) >= 30 * sizes[0];
	const isLogY = isLogX && low > 0 && high >= 5 * low;
	const margin = (sizes.at(-1) - sizes[0]) / 30;
	const sizeText = size => size.toLocaleString('en-US', {maximumSignificantDigits: 15});
	const describe = index => [`${name} = ${sizeText(sizes[index])}`, curves.filter(curve => curve.values[index] !== null).map(curve => {
		const [value, newest] = [curve.values[index], curves[0].values[index]];
		const since = curve === curves[0] || newest === null ? [] : [', since then ', changeElement('span', metric, relativeChange(value, newest))];
		const text = quantityText(metric.units, value, unitFor(metric.units, newest ?? value));
		return element('span', '', `${curve.label}: `, element('strong', '', text), ...since);
	})];
	const chart = new Chart(parent, [sizes, ...curves.toReversed().map(curve => curve.values)], {
		label: `${metric.label} by ${name}`,
		describe,
		onPick: index => location.hash = view.link({case: members[index][1].id}),
		height: 300,
		padding: [10, 24, 0, 0],
		scales: {
			x: {time: false, distr: isLogX ? 3 : 1, range: () => isLogX ? [sizes[0] / 1.15, sizes.at(-1) * 1.15] : [sizes[0] - margin, sizes.at(-1) + margin]},
			y: {distr: isLogY ? 3 : 1, range: () => isLogY ? [low / 1.5, high * 1.5] : [0, high * 1.1 || 2]},
		},
		axes: [
			axis({
				size: 28,
				label: name + (isLogY ? ' (both axes logarithmic)' : isLogX ? ' (logarithmic)' : ''),
				labelFont: CHART_FONT,
				labelSize: 18,
				splits: () => sizes,
				filter: plot => {
					let taken = -Infinity;
					return sizes.map(size => {
						const isFree = plot.valToPos(size, 'x') - taken >= 56;
						taken = isFree ? plot.valToPos(size, 'x') : taken;
						return isFree ? size : null;
					});
				},
				values: (_, splits) => splits.map(size => size === null ? '' : sizeText(size)),
			}),
			isLogY ? logarithmicAxis(metric.units) : quantityAxis(metric.units),
		],
		series: [{}, ...curves.toReversed().map(({color}, i) => (
			{stroke: color, width: i === curves.length - 1 ? 2.5 : 1.5, spanGaps: true, points: {show: true, size: 6, fill: color}}
		))],
	});
	parent.append(legend(curves.map(({label, color}) => ({mark: 'line', color, label}))));
	return chart;
}
