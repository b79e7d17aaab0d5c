// Reads a genre's name and its boards as JSON, and prints what the browser's code makes of them.
import { json } from "node:stream/consumers";
import { loadGenre } from "../../frontend/static/js/board/genre.js";

const { name, boards } = await json(process.stdin);
const genre = await loadGenre(name);
const plain = (violations) => Array.from(violations, ({ rule, cells }) => [rule, cells]);

console.log(
  JSON.stringify({
    rules: genre.rules,
    marks: Object.keys(genre.marks),
    clueMark: genre.clueMark,
    verdicts: boards.map(([grid, marks]) => [
      plain(genre.clashes(grid, marks)),
      plain(genre.check(grid, marks)),
    ]),
  }),
);
