import assert from "node:assert/strict";
import test from "node:test";
import { spanOf, View } from "../../frontend/static/js/board/zoom/view.js";

const SHAPES = [1, 13, 22, 50]
  .flatMap((rows) => [2, 30, 50].map((cols) => [rows, cols]))
  .filter(([rows, cols]) => Math.max(rows, cols) > 12);

function onPhone(shape) {
  const view = new View(shape);
  view.resize([300, 360]);
  return view;
}

const corners = ([rows, cols]) =>
  [0, rows - 1].flatMap((row) => [0, cols - 1].map((col) => [row, col]));

test("a board of any shape starts whole, and stays whole when the phone is turned", () => {
  for (const shape of SHAPES) {
    const view = onPhone(shape);
    assert.ok(view.isWhole && view.shows([[0, 0], shape]), `${shape}`);
    view.resize([200, 290]);
    assert.ok(view.isWhole && view.shows([[0, 0], shape]), `${shape}`);
  }
});

test("every corner can be followed or revealed, and is painted when it is", () => {
  for (const shape of SHAPES) {
    const view = onPhone(shape);
    for (const way of ["reveal", "follow"]) {
      for (const [row, col] of corners(shape)) {
        view[way](spanOf([[row, col]]));
        const [top, right, bottom, left] = view.insets;
        assert.ok(view.shows(spanOf([[row, col]])) && view.cell >= 22, `${way} ${shape}`);
        assert.deepEqual([row ? bottom : top, col ? right : left], [0, 0]);
      }
    }
  }
});

test("a span too large for the view zooms it out, and one on view moves nothing", () => {
  const view = onPhone([50, 50]);
  const span = spanOf([
    [5, 5],
    [24, 30],
  ]);
  view.zoom(60);
  view.reveal(span);
  assert.ok(view.shows(span) && !view.isWhole);

  view.zoom(40);
  const before = [...view.centre];
  view.reveal(spanOf([before.map((place) => Math.floor(place) + 1)]));
  assert.deepEqual([view.cell, view.centre], [40, before]);
});
