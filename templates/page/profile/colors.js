// The colours of frames: by where the code comes from, or in a diff by how its cost changed.

const ORIGINS = {
	project: {label: 'Project', hue: 24, saturation: 92},
	vendor: {label: 'vendor/', hue: 41, saturation: 88},
	'built-in': {label: 'Built-in', hue: 178, saturation: 46},
	native: {label: 'C function', hue: 205, saturation: 62},
	runtime: {label: 'Runtime', hue: 250, saturation: 24},
};

function originOf(callee) {
	return ORIGINS[callee.kind] ?? (/(^|\/)vendor\//.test(callee.location) ? ORIGINS.vendor : ORIGINS.project);
}

// From -1 to 1, so that neighbours differ a little and a function looks the same everywhere.
function shadeOf(name) {
	let hash = 0;
	for (let i = 0; i < name.length; i++) {
		hash = (hash * 31 + name.charCodeAt(i)) % 1009;
	}
	return hash / 504 - 1;
}

function originColor({hue, saturation}, shade, isDark) {
	return isDark
		? `hsl(${hue + 7 * shade} ${saturation * 0.66}% ${31 + 3 * shade}%)`
		: `hsl(${hue + 7 * shade} ${saturation}% ${72 + 4 * shade}%)`;
}

// `change` is from -1 to 1. The root keeps small changes visible.
function changeColor(change, isDark) {
	const strength = Math.sqrt(Math.abs(change));
	const lightness = isDark ? 22 + 18 * strength : 86 - 18 * strength;
	return `hsl(${change > 0 ? 4 : 212} ${(isDark ? 70 : 95) * Math.sqrt(strength)}% ${lightness}%)`;
}

class Palette {
	constructor(model, view) {
		this.model = model;
		this.view = view;
		const largest = (most, frame) => Math.max(most, Math.abs(view.change(frame, 'inclusive')));
		this.largestChange = model.isDiff ? model.frames.reduce(largest, 1) : 0;
		this.text = view.isDark ? '#f2f3f5' : '#1f2328';
		this.fadedText = view.isDark ? '#7d8691' : '#8a9099';
	}

	fill(frame) {
		const {isDark} = this.view;
		if (this.model.isDiff) {
			return changeColor(this.view.change(frame, 'inclusive') / this.largestChange, isDark);
		}
		return originColor(originOf(frame.callee), shadeOf(frame.callee.name), isDark);
	}

	// Pairs of a label and a colour.
	legend() {
		const {isDark} = this.view;
		if (this.model.isDiff) {
			return [['Grew', 1], ['Unchanged', 0], ['Shrank', -1]].map(([label, change]) => [label, changeColor(change, isDark)]);
		}
		const present = new Set(this.model.functions.map(originOf));
		return Object.values(ORIGINS).filter(origin => present.has(origin))
			.map(origin => [origin.label, originColor(origin, 0, isDark)]);
	}
}
