/**
 * @import { Genre } from "./genre-interface.js"
 * @import { Grid, Marks } from "./notation.js"
 */

/**
 * Whether a board is solved if its blanks are read as dots. It stops at the first fault.
 * @param {Genre} genre
 * @param {Grid} grid
 * @param {Marks} marks
 */
export function looksComplete(genre, grid, marks) {
  const [fault] = genre.check(grid, marks);
  return !fault;
}

/**
 * @param {string} name
 * @returns {Promise<Genre>}
 */
export async function loadGenre(name) {
  if (!/^\w+$/.test(name)) throw new Error(`"${name}" is not a genre`);
  return (await import(`../genres/${name}.js`)).default;
}
