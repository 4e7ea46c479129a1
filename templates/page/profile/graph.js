// The flame graph, with callers above what they call. It draws only frames that are in view and wide enough to see.

const ROW = 21;
const THINNEST = 0.5;
const PADDING = 4;

class Graph {
	#boxes = [];

	// The listener has onSelect(frame) and onHover(frame or undefined, event).
	constructor(scroller, model, view, listener) {
		Object.assign(this, {scroller, model, view, listener, zoomed: model.root, selected: model.root});
		this.canvas = scroller.querySelector('canvas');
		scroller.addEventListener('scroll', () => this.#draw());
		scroller.addEventListener('keydown', event => this.#press(event));
		this.canvas.addEventListener('mousemove', event => this.#hover(this.#frameAt(event), event));
		this.canvas.addEventListener('mouseleave', event => this.#hover(undefined, event));
		this.canvas.addEventListener('click', event => this.zoom(this.#frameAt(event) ?? this.zoomed));
		addEventListener('resize', () => this.layOut());
	}

	// After a change of the view, other than the search.
	refresh() {
		const {view} = this;
		this.palette = new Palette(this.model, view);
		for (const frame of this.model.frames) {
			frame.children.sort((one, other) => view.weight(other) - view.weight(one));
		}
		this.zoom(this.zoomed);
	}

	zoom(frame) {
		while (frame.parent && this.view.weight(frame) === 0) {
			frame = frame.parent;
		}
		this.zoomed = frame;
		this.layOut();
		this.#select(frame);
	}

	layOut() {
		const width = this.scroller.clientWidth;
		this.#boxes = [];
		for (let frame = this.zoomed.parent; frame; frame = frame.parent) {
			this.#boxes.push({frame, left: 0, width});
		}
		this.#place(this.zoomed, 0, width);
		const rows = this.#boxes.reduce((most, box) => Math.max(most, box.frame.depth + 1), 0);
		// It never shrinks, so that a zoom moves nothing under the pointer.
		this.height = Math.max(this.height ?? 0, rows * ROW);
		this.canvas.parentElement.style.height = `${this.height}px`;
		this.#draw();
	}

	#place(frame, left, width) {
		this.#boxes.push({frame, left, width});
		const scale = width / Math.max(this.view.weight(frame), 1);
		for (const child of frame.children) {
			const childWidth = this.view.weight(child) * scale;
			if (childWidth < THINNEST) {
				break;
			}
			this.#place(child, left, childWidth);
			left += childWidth;
		}
	}

	#draw() {
		const {clientWidth, clientHeight, scrollTop} = this.scroller;
		this.canvas.width = Math.round(clientWidth * devicePixelRatio);
		this.canvas.height = Math.round(clientHeight * devicePixelRatio);
		this.canvas.style.height = `${clientHeight}px`;
		const context = this.canvas.getContext('2d');
		context.scale(devicePixelRatio, devicePixelRatio);
		context.font = '12px system-ui, sans-serif';
		context.textBaseline = 'middle';
		for (const box of this.#boxes) {
			const top = box.frame.depth * ROW - scrollTop;
			if (top > -ROW && top < clientHeight) {
				this.#drawBox(context, box, top);
			}
		}
	}

	#drawBox(context, {frame, left, width}, top) {
		const isFaded = this.view.isSearching ? !frame.callee.matches : frame.depth < this.zoomed.depth;
		const inner = width > 2 ? width - 1 : width;
		context.globalAlpha = isFaded ? 0.25 : 1;
		context.fillStyle = this.palette.fill(frame);
		context.fillRect(left, top, inner, ROW - 1);
		context.globalAlpha = 1;
		if (frame === this.selected && frame.parent) {
			context.strokeStyle = this.palette.text;
			context.strokeRect(left + 0.5, top + 0.5, inner - 1, ROW - 2);
		}
		if (width > 30) {
			context.fillStyle = isFaded ? this.palette.fadedText : this.palette.text;
			context.fillText(fitName(context, frame.callee.name, inner - 2 * PADDING), left + PADDING, top + ROW / 2);
		}
	}

	#frameAt({offsetX, offsetY}) {
		const depth = Math.floor((offsetY + this.scroller.scrollTop) / ROW);
		return this.#boxes.find(box => box.frame.depth === depth && box.left <= offsetX && offsetX < box.left + box.width)?.frame;
	}

	#hover(frame, event) {
		this.canvas.style.cursor = frame ? 'pointer' : '';
		this.listener.onHover(frame, event);
	}

	#select(frame) {
		const top = frame.depth * ROW;
		const {scrollTop, clientHeight} = this.scroller;
		this.selected = frame;
		this.scroller.scrollTop = Math.min(top, Math.max(scrollTop, top + 3 * ROW - clientHeight));
		this.#draw();
		this.listener.onSelect(frame);
	}

	// A frame that is too thin to be drawn is zoomed to, so that the keys reach every one.
	#move(frame) {
		if (!frame || this.view.weight(frame) === 0) {
			return;
		}
		if (this.#boxes.some(box => box.frame === frame)) {
			this.#select(frame);
		} else {
			this.zoom(frame);
		}
	}

	#press(event) {
		const {selected, zoomed} = this;
		const siblings = selected.parent?.children ?? [];
		const below = this.#boxes.find(box => box.frame.parent === selected)?.frame ?? selected.children[0];
		const action = {
			ArrowUp: () => this.#move(selected.parent),
			ArrowDown: () => this.#move(below),
			ArrowLeft: () => this.#move(siblings[siblings.indexOf(selected) - 1]),
			ArrowRight: () => this.#move(siblings[siblings.indexOf(selected) + 1]),
			Enter: () => this.zoom(selected),
			Backspace: () => this.zoom(zoomed.parent ?? zoomed),
		}[event.key];
		if (action && !event.altKey && !event.ctrlKey && !event.metaKey) {
			event.preventDefault();
			action();
		}
	}
}

// Drops the namespace first, then the class, and then the end.
function fitName(context, name, room) {
	const fits = text => text.length < room / 2 && context.measureText(text).width <= room;
	const [, short] = splitName(name);
	const shortest = short.replace(/^[^\s(:]*::/, '');
	const whole = [name, short, shortest].find(fits);
	if (whole) {
		return whole;
	}
	let length = Math.min(shortest.length, Math.floor(room / 5));
	while (length > 0 && !fits(`${shortest.slice(0, length)}…`)) {
		length--;
	}
	return `${shortest.slice(0, length)}…`;
}
