// The data of report/page.c as functions and one tree of frames. Each has `now`, and in a diff `before` too.

function noCosts() {
	return {calls: 0, self: {instructions: 0, cycles: 0}, inclusive: {instructions: 0, cycles: 0}};
}

function addCost(sum, cost) {
	sum.instructions += cost.instructions;
	sum.cycles += cost.cycles;
}

function readCosts([calls, instructions, cycles, inclusiveInstructions, inclusiveCycles]) {
	return {calls, self: {instructions, cycles}, inclusive: {instructions: inclusiveInstructions, cycles: inclusiveCycles}};
}

function readFunction([name, location, kind, now, before], index) {
	const searched = `${name}\n${location}`.toLowerCase();
	return {index, name, location, kind, searched, now: readCosts(now), before: before && readCosts(before), matches: true};
}

class Model {
	constructor(data) {
		this.isDiff = 'before' in data.stacks;
		this.functions = data.functions.map(readFunction);
		this.frames = []; // parents come first
		this.root = this.#addFrame(null, {name: 'all', location: '', kind: 'runtime', matches: false});
		const known = new Map();
		for (const [side, stacks] of Object.entries(data.stacks)) {
			this.#addStacks(side, stacks, known);
		}
	}

	#addFrame(parent, callee) {
		const depth = parent ? parent.depth + 1 : 0;
		const before = this.isDiff ? noCosts() : null;
		const frame = {index: this.frames.length, parent, callee, depth, children: [], now: noCosts(), before};
		parent?.children.push(frame);
		this.frames.push(frame);
		return frame;
	}

	// Stacks of the two sides that name the same functions share a frame.
	#addStacks(side, stacks, known) {
		const frames = [];
		for (const [parentIndex, callee, calls, instructions, cycles] of stacks) {
			const parent = parentIndex === null ? this.root : frames[parentIndex];
			const key = parent.index * this.functions.length + callee;
			if (!known.has(key)) {
				known.set(key, this.#addFrame(parent, this.functions[callee]));
			}
			const frame = known.get(key);
			frame[side].calls += calls;
			addCost(frame[side].self, {instructions, cycles});
			frames.push(frame);
		}
		for (const frame of this.frames.toReversed()) {
			addCost(frame[side].inclusive, frame[side].self);
			if (frame.parent) {
				addCost(frame.parent[side].inclusive, frame[side].inclusive);
			}
		}
	}

	// The frames of the functions that pass the test, without those that lie within another.
	outermostFrames(test) {
		const covered = new Uint8Array(this.frames.length);
		return this.frames.filter(frame => {
			const within = frame.parent !== null && covered[frame.parent.index] === 1;
			covered[frame.index] = within || test(frame.callee) ? 1 : 0;
			return !within && covered[frame.index] === 1;
		});
	}
}

// What the user has chosen. The graph and the table read it.
class View {
	side = 'now';
	isSearching = false;
	isDark = matchMedia('(prefers-color-scheme: dark)').matches;

	constructor(metric) {
		this.metric = metric;
	}

	weight(frame) {
		return frame[this.side].inclusive[this.metric];
	}

	// `part` is "self" or "inclusive", of a frame or a function.
	change(item, part) {
		return item.now[part][this.metric] - item.before[part][this.metric];
	}
}
