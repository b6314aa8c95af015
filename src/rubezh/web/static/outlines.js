// Moving, turning and resizing an outline: a list of [x, y] corners, with y running up the table.

const rounded = (value) => Math.round(value * 100) / 100;
const mapped = (outline, change) => outline.map((corner) => change(corner).map(rounded));

export const distance = ([x, y], [toX, toY]) => Math.hypot(toX - x, toY - y);
export const bearing = ([x, y], [toX, toY]) => Math.atan2(toY - y, toX - x);

export function centre(outline) {
  return [0, 1].map((axis) => outline.reduce((sum, corner) => sum + corner[axis], 0) / outline.length);
}

export const radius = (outline) => Math.max(...outline.map((corner) => distance(corner, centre(outline))));

export const moved = (outline, [dx, dy]) => mapped(outline, ([x, y]) => [x + dx, y + dy]);

export function transformed(outline, angle, factor) {
  const [cx, cy] = centre(outline);
  const [cos, sin] = [Math.cos(angle) * factor, Math.sin(angle) * factor];
  return mapped(outline, ([x, y]) => [cx + (x - cx) * cos - (y - cy) * sin, cy + (x - cx) * sin + (y - cy) * cos]);
}

// About the origin, in inches, times `scale`.
export function newOutline(kind, scale) {
  const box = [[-2.5, -2], [2.5, -2], [2.5, 2], [-2.5, 2]];
  const patch = [[5, 0], [3.5, 2.5], [0, 3.5], [-3.5, 2.5], [-5, 0], [-3.5, -2.5], [0, -3.5], [3.5, -2.5]];
  return transformed(["building", "earthworks"].includes(kind) ? box : patch, 0, scale);
}
