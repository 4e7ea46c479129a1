// A route's throughput and latency over the connections of its sweep, with the earlier run dashed.

const LATENCY_CURVES = [['p50', 'curve-2'], ['p90', 'curve-1'], ['p99', 'curve-3']];

// Each has a sweep, and `value` gives its number at a level.
function curvesOf(route, before, lines) {
	const sweeps = [{levels: route.levels, isEarlier: false}, ...before ? [{levels: before.levels, isEarlier: true}] : []];
	return sweeps.flatMap(sweep => lines.map(line => ({...sweep, ...line})));
}

function levelAt(curve, connections) {
	return curve.levels.find(level => level.connections === connections);
}

// As many levels as have room for a label.
function connectionsAxis(places) {
	const splits = plot => places.reduce((kept, place) => {
		const hasRoom = !kept.length || plot.valToPos(place, 'x') - plot.valToPos(kept.at(-1), 'x') >= 26;
		return hasRoom ? [...kept, place] : kept;
	}, []);
	return axis({size: 28, splits, filter: (_, all) => all, values: (_, all) => all.map(String)});
}

// A level that is not used is a ring, off the line.
function seriesOf(curve, places) {
	const stroke = themeColor(curve.color);
	const column = isUsable => places.map(place => {
		const level = levelAt(curve, place);
		return level?.isUsable === isUsable ? curve.value(level) : null;
	});
	const look = curve.isEarlier ? {width: 1.5, dash: [5, 4], alpha: 0.75} : {width: 2};
	return [
		[column(true), {stroke, ...look, spanGaps: true, points: {show: true, size: curve.isEarlier ? 4 : 6, fill: stroke}}],
		[column(false), {stroke, ...look, paths: () => null, points: {show: true, size: 8, width: 1.5, fill: themeColor('card')}}],
	];
}

function describeLevel(curves, connections) {
	const lines = curves.flatMap(curve => {
		const level = levelAt(curve, connections);
		return level ? [`${curve.isEarlier ? 'Earlier: ' : ''}${curve.text(level)}`] : [];
	});
	const level = levelAt(curves[0], connections);
	const remarks = [level?.remark, level?.failed && `${countText(level.failed)} of ${countText(level.due)} failed`];
	return [plural(connections, 'connection'), [...lines, ...remarks.filter(Boolean)]];
}

function drawCurves(parent, title, name, curves, yAxis, yScale) {
	const places = [...new Set(curves.flatMap(curve => curve.levels.map(level => level.connections)))].sort((a, b) => a - b);
	const series = curves.flatMap(curve => seriesOf(curve, places));
	const entries = curves.filter(curve => !curve.isEarlier).map(({label, color}) => ({mark: 'line', color: themeColor(color), label}));
	if (curves.some(curve => curve.isEarlier)) {
		entries.push({mark: 'dashed', label: 'earlier run'});
	}
	if (curves.some(curve => curve.levels.some(level => !level.isUsable))) {
		entries.push({mark: 'ring', label: 'not used'});
	}
	parent.append(element('h3', '', title), legend(entries));
	return new Chart(parent, [places, ...series.map(([column]) => column)], {
		label: `${title} of ${name}`,
		height: 220,
		describe: index => describeLevel(curves, places[index]),
		cursor: {points: {show: false}},
		scales: {x: {time: false, distr: 3, log: 2, range: () => [places[0] / 1.1, places.at(-1) * 1.1]}, y: yScale},
		axes: [connectionsAxis(places), yAxis],
		series: [{}, ...series.map(([, options]) => options)],
	});
}

function drawThroughput(parent, route, before) {
	const line = {
		label: 'successful requests a second',
		color: 'curve',
		value: level => level.rate,
		text: level => `${level.rateText} requests a second`,
	};
	const scale = {range: (_, min, max) => [0, Math.max(1, 1.08 * max)]};
	return drawCurves(parent, 'Throughput by connections', route.name, curvesOf(route, before, [line]), quantityAxis(COUNT_UNITS), scale);
}

function drawLatency(parent, route, before) {
	const lines = LATENCY_CURVES.map(([label, color]) => {
		const index = data.percentiles.indexOf(label);
		return {label, color, value: level => level.times[index] || null, text: level => `${label} ${level.timeTexts[index]}`};
	});
	// Wide enough for two ticks, however flat the curves are.
	const scale = {distr: 3, range: (_, min, max) => [(min || 1e6) / 1.6, (max || 1e6) * 1.6]};
	return drawCurves(parent, 'Latency by connections', route.name, curvesOf(route, before, lines), logarithmicAxis(TIME_UNITS), scale);
}
