// What is drawn over a chart by commit: releases, changes of the environment or the benchmark, steps, the picked commit.

class Marks {
	#labelled = [];

	constructor(plot) {
		this.plot = plot;
		this.context = plot.ctx;
		const {left, top, width, height} = plot.bbox;
		const scale = uPlot.pxRatio;
		Object.assign(this, {left: left / scale, top: top / scale, right: (left + width) / scale, bottom: (top + height) / scale});
	}

	// In CSS pixels, and with uPlot's own state of the canvas left as it was.
	draw(work) {
		this.context.save();
		this.context.scale(uPlot.pxRatio, uPlot.pxRatio);
		Object.assign(this.context, {font: CHART_FONT, textAlign: 'left', textBaseline: 'middle', lineJoin: 'round'});
		work(this);
		this.context.restore();
	}

	#across(place) {
		const {min, max} = this.plot.scales.x;
		return place >= min && place <= max ? this.left + this.plot.valToPos(place, 'x') : null;
	}

	#rule(x, color, dashes) {
		const {context} = this;
		Object.assign(context, {strokeStyle: color, lineWidth: 1});
		context.setLineDash(dashes);
		context.stroke(new Path2D(`M${Math.floor(x) + 0.5} ${this.top}V${this.bottom}`));
		context.setLineDash([]);
	}

	// A label that would cover an earlier one is left out: the tooltip has it.
	#label(text, centre, y, color) {
		const {context} = this;
		const {width} = context.measureText(text);
		const x = Math.max(this.left, Math.min(centre - width / 2, this.right + 8 - width));
		if (this.#labelled.some(other => Math.abs(other.y - y) < 12 && x < other.x + other.width + 8 && other.x < x + width + 8)) {
			return false;
		}
		this.#labelled.push({x, y, width});
		Object.assign(context, {strokeStyle: themeColor('card'), lineWidth: 3, fillStyle: color});
		context.strokeText(text, x, y);
		context.fillText(text, x, y);
		return true;
	}

	release(station, color) {
		const x = this.#across(station.index);
		const name = station.releases.at(-1);
		if (x !== null) {
			const isNamed = this.#label(name.length > 24 ? `${name.slice(0, 23)}…` : name, x, this.top - 8, color);
			this.context.globalAlpha = isNamed ? 0.6 : 0.2;
			this.#rule(x, color, [3, 3]);
			this.context.globalAlpha = 1;
		}
	}

	split(place, color, hasRule) {
		const x = this.#across(place);
		if (x !== null) {
			if (hasRule) {
				this.#rule(x, color, [1, 3]);
			}
			this.context.fillStyle = color;
			this.context.fill(new Path2D(`M${x} ${this.bottom - 5}l5 5l-5 5l-5 -5z`));
		}
	}

	// The arrow lies on the side that the line has moved to.
	step(place, value, change, color) {
		const x = this.#across(place);
		if (x !== null) {
			const side = change > 0 ? -1 : 1;
			const y = this.top + this.plot.valToPos(value, 'y') + 6 * side;
			this.context.fillStyle = color;
			this.context.fill(new Path2D(`M${x - 4} ${y}h8l-4 ${7 * side}z`));
			this.#label(percentText(change), x, y + 14 * side, color);
		}
	}

	picked(place, color) {
		const x = this.#across(place);
		if (x !== null) {
			this.#rule(x, color, []);
		}
	}
}
