// A uPlot chart in the page's colours, which follows the width of its box and answers the mouse and the keyboard.

const CHART_FONT = '11px system-ui, sans-serif';

function themeColor(name) {
	return getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();
}

function axis(options) {
	const line = {stroke: themeColor('grid'), width: 1};
	return {font: CHART_FONT, stroke: themeColor('faint'), grid: line, ticks: {show: false}, gap: 6, ...options};
}

// Its ticks are round in the unit, and have the decimals that tell them apart.
function quantityAxis(units) {
	const unitOf = plot => unitFor(units, plot.scales.y.max ?? 0);
	const steps = Array.from({length: 26}, (_, power) => [1, 2, 5].map(digit => digit * 10 ** (power - 9))).flat();
	const stepOf = plot => {
		const {size} = unitOf(plot);
		const least = (plot.scales.y.max - plot.scales.y.min) * 30 / Math.max(plot.bbox.height / uPlot.pxRatio, 90);
		return steps.find(step => step * size >= Math.max(least, isExact(units) ? 1 : 0)) ?? steps.at(-1);
	};
	return axis({
		size: 76,
		splits: (plot, _, min, max) => {
			const step = stepOf(plot) * unitOf(plot).size;
			const first = Math.ceil(min / step);
			return Array.from({length: Math.floor(max / step) - first + 1}, (_, i) => (first + i) * step);
		},
		values: (plot, splits) => {
			const {size, suffix} = unitOf(plot);
			const decimals = Math.max(0, -Math.floor(Math.log10(stepOf(plot)) + 1e-9));
			return splits.map(split => split ? (split / size).toFixed(decimals) + suffix : '0');
		},
	});
}

// For a logarithmic scale, where each tick needs a unit of its own.
function logarithmicAxis(units) {
	const factor = units === BYTE_UNITS ? 2 : 10;
	return axis({
		size: 76,
		filter: (_, splits) => splits,
		splits: (plot, _, min, max) => {
			const [first, last] = [min, max].map(end => Math.log(end) / Math.log(factor));
			const stride = Math.ceil((last - first) / 8);
			const digits = factor === 10 && last - first < 2.5 ? [1, 2, 5] : [1];
			const length = Math.ceil((last - first) / stride) + 2;
			const powers = Array.from({length}, (_, i) => factor ** (Math.floor(first) + i * stride));
			return powers.flatMap(power => digits.map(digit => digit * power)).filter(tick => tick >= min && tick <= max);
		},
		values: (_, splits) => splits.map(split => {
			const {size, suffix} = unitFor(units, split);
			return Number((split / size).toPrecision(3)) + suffix;
		}),
	});
}

class Chart {
	#rule = Object.assign(element('div', 'rule'), {hidden: true});

	// describe(index) gives the title and the lines of a tooltip. The rest goes to uPlot, but for these:
	// onPick(index), and onZoom(from, to) with values of x, which the caller answers with setScale().
	constructor(parent, columns, {label, describe, onPick, onZoom, hooks = {}, cursor = {}, ...options}) {
		Object.assign(this, {describe, onPick, onZoom});
		this.box = Object.assign(element('div', 'chart'), {tabIndex: 0, role: 'application', ariaLabel: label});
		this.spoken = Object.assign(element('p', 'spoken'), {ariaLive: 'polite'});
		parent.append(this.box, this.spoken);
		this.plot = this.box.plot = new uPlot({
			width: this.box.clientWidth,
			legend: {show: false},
			cursor: {x: false, y: false, drag: {x: Boolean(onZoom), setScale: false, dist: 4}, bind: {dblclick: () => null}, ...cursor},
			hooks: {...hooks, setCursor: [plot => this.#showRule(plot), () => this.#showTip()], setSelect: [() => this.#zoomToSelection()]},
			...options,
		}, columns, this.box);
		this.plot.over.prepend(this.#rule);
		this.observer = new ResizeObserver(() => this.#fit());
		this.observer.observe(this.box);
		this.#listen();
	}

	destroy() {
		this.observer.disconnect();
		this.plot.destroy();
		hideTip();
	}

	#fit() {
		if (this.box.clientWidth > 0 && this.box.clientWidth !== this.plot.width) {
			this.plot.setSize({width: this.box.clientWidth, height: this.plot.height});
		}
	}

	#listen() {
		const {over} = this.plot;
		const rest = () => {
			this.isActive = false;
			hideTip();
		};
		over.addEventListener('pointermove', () => this.isActive = true);
		over.addEventListener('pointerdown', () => this.isActive = true);
		over.addEventListener('mouseleave', rest);
		over.addEventListener('click', () => this.#pick());
		over.addEventListener('dblclick', () => this.onZoom?.(-Infinity, Infinity));
		this.box.addEventListener('blur', rest);
		this.box.addEventListener('keydown', event => this.#press(event));
	}

	#pick() {
		if (Number.isInteger(this.plot.cursor.idx)) {
			this.onPick?.(this.plot.cursor.idx);
		}
	}

	// uPlot's own would be at the mouse, and not at the point that the tooltip is about.
	#showRule(plot) {
		const {idx, left} = plot.cursor;
		const x = Number.isInteger(idx) && left >= 0 ? plot.valToPos(plot.data[0][idx], 'x') : -1;
		this.#rule.hidden = x < 0 || x > plot.bbox.width / uPlot.pxRatio;
		this.#rule.style.left = `${Math.floor(x)}px`;
	}

	// The charts beside the reader's may follow its cursor, but only one has the tooltip.
	#showTip() {
		if (!this.isActive) {
			return;
		}
		const {idx, left, top} = this.plot.cursor;
		if (this.#rule.hidden) {
			hideTip();
			return;
		}
		const corner = this.plot.over.getBoundingClientRect();
		showTip(...this.describe(idx), corner.left + left, corner.top + top);
	}

	#zoomToSelection() {
		const {left, width} = this.plot.select;
		this.plot.setSelect({width: 0, height: 0}, false);
		if (width > 0 && this.isActive) {
			this.onZoom(this.plot.posToVal(left, 'x'), this.plot.posToVal(left + width, 'x'));
		}
	}

	#moveTo(index) {
		const {plot} = this;
		const value = plot.data.slice(1).map(column => column[index]).find(Number.isFinite);
		this.isActive = true;
		const top = value === undefined ? 0 : plot.valToPos(value, 'y');
		plot.setCursor({left: Math.max(0, plot.valToPos(plot.data[0][index], 'x')), top}, true, true);
		this.spoken.textContent = [...byId('tip').children].map(line => line.textContent).join('. ');
	}

	#press(event) {
		const {data: [places], scales: {x: {min, max}}, cursor: {idx}} = this.plot;
		const first = places.findIndex(place => place >= min);
		const last = places.findLastIndex(place => place <= max);
		const isOn = this.isActive && Number.isInteger(idx);
		const stride = event.shiftKey ? 10 : 1;
		const move = index => first >= 0 && first <= last && this.#moveTo(Math.min(last, Math.max(first, index)));
		const centre = isOn ? places[idx] : (min + max) / 2;
		const zoom = factor => {
			this.onZoom?.(centre - (centre - min) * factor, centre + (max - centre) * factor);
			queueMicrotask(() => isOn && this.#moveTo(idx)); // after uPlot's own, which applies the scale
		};
		const action = {
			ArrowLeft: () => move(isOn ? idx - stride : last),
			ArrowRight: () => move(isOn ? idx + stride : first),
			Home: () => move(first),
			End: () => move(last),
			Enter: () => this.#pick(),
			'+': () => zoom(0.5),
			'=': () => zoom(0.5),
			'-': () => zoom(2),
		}[event.key];
		if (action && !event.ctrlKey && !event.metaKey && !event.altKey) {
			event.preventDefault();
			action();
		}
	}
}

// Each entry has a class or a colour for its mark, and a label.
function legend(entries) {
	return element('ul', 'legend', ...entries.map(({mark = '', color = '', label}) => {
		const swatch = element('i', mark);
		swatch.style.color = color;
		return element('li', '', swatch, label);
	}));
}
