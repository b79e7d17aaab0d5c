/**
 * Only a large board zooms, and only its page fetches the code.
 *
 * @import { Drawing } from "./drawing.js"
 * @import { Grid } from "./notation.js"
 */

const LONGEST_SMALL_SIDE = 12;

/** @type {typeof import("./zoom/zoom.js") | null} */
let module = null;

/** @param {Grid} grid */
const isLarge = (grid) => Math.max(grid.length, grid[0].length) > LONGEST_SMALL_SIDE;

/**
 * Await this before `zoomable`. Should the code not arrive, the board is shown whole.
 * @param {Grid} grid
 */
export async function loadZoom(grid) {
  if (isLarge(grid)) module ??= await import("./zoom/zoom.js").catch(() => null);
}

/**
 * Gives a large drawing its `zoom`, and returns the element to put on the page.
 * @param {Drawing} drawing
 * @param {() => void} [moved] Called whenever the cells move on the screen.
 */
export function zoomable(drawing, moved) {
  if (module && isLarge(drawing.grid)) drawing.zoom = new module.Zoom(drawing, moved);
  return drawing.zoom?.element ?? drawing.element;
}
