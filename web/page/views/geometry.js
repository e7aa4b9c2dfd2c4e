// Where a variant's points lie in the board's picture, which is SIZE units square.

/** @import { Variant } from "../types.js" */
/** @typedef {{x: number, y: number}} Spot */

export const SIZE = 1000;
const MARGIN_IN_STEPS = 0.75;
const LARGEST_MAN = 80;

/** @param {string} point */
const fileOf = (point) => point.charCodeAt(0);
/** @param {string} point */
const rankOf = (point) => Number(point[1]);

export class Geometry {
  /** @param {Variant} variant */
  constructor(variant) {
    this.variant = variant;
    const files = variant.points.map(fileOf);
    this.leftFile = Math.min(...files);
    this.topRank = Math.max(...variant.points.map(rankOf));
    this.step = SIZE / (Math.max(...files) - this.leftFile + 2 * MARGIN_IN_STEPS);
    /** Of a man. */
    this.radius = Math.min(0.36 * this.step, LARGEST_MAN);
  }

  /**
   * @param {string} point
   * @returns {Spot}
   */
  at(point) {
    return {
      x: this.step * (MARGIN_IN_STEPS + fileOf(point) - this.leftFile),
      y: this.step * (MARGIN_IN_STEPS + this.topRank - rankOf(point)),
    };
  }

  /**
   * The point on which a man let go at a spot lands, if any.
   * @param {Spot} spot
   */
  pointNear({ x, y }) {
    return this.variant.points.find((point) => {
      const centre = this.at(point);
      return Math.max(Math.abs(centre.x - x), Math.abs(centre.y - y)) <= this.step / 2;
    });
  }

  /**
   * The next point in the same row or column, so that the arrow keys reach them all.
   * @param {string} from
   * @param {Spot} direction
   */
  pointToward(from, direction) {
    const origin = this.at(from);
    const ahead = this.variant.points.flatMap((point) => {
      const { x, y } = this.at(point);
      const along = (x - origin.x) * direction.x + (y - origin.y) * direction.y;
      const inLine = direction.x ? y === origin.y : x === origin.x;
      return inLine && along > 0 ? [{ point, along }] : [];
    });
    return ahead.sort((a, b) => a.along - b.along)[0]?.point ?? from;
  }
}
