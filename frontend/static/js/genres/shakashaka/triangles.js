/** A triangle is named for the corner that holds its black right angle. */
export const [NW, NE, SW, SE] = ["1", "2", "3", "4"];

export const BLACK = "#";

/** @param {string | undefined} mark */
export function isTriangle(mark) {
  return mark === NW || mark === NE || mark === SW || mark === SE;
}
