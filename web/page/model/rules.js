// Rules as a form shows them: a game with a name, and options that depart from it.

/** @import { Rules, Setup, Variant } from "../types.js" */

/** The options that name a game. */
const NAMING = ["variant", "rule_set"];

/** @param {Setup} setup */
export const furtherOptions = ({ options }) => options.filter(({ key }) => !NAMING.includes(key));

/**
 * The variant, with the board and the men that the options give it. A board is named after a variant.
 * @type {(setup: Setup, rules: Rules) => Variant}
 */
export function variantOf({ variants }, rules) {
  const [own, shape] = [rules.variant, rules.board_shape].map((one) =>
    variants.find(({ name }) => name === one),
  );
  const variant = own ?? variants[0];
  const { points, edges } = shape ?? variant;
  return { ...variant, points, edges, men: Number(rules.men) || variant.men };
}

/**
 * Every variant and every rule set, with all its options.
 * @param {Setup} setup
 * @returns {{name: string, title: string, family: Variant["family"], rules: Rules}[]}
 */
export function namedGames({ options, variants }) {
  const defaults = Object.fromEntries(options.map((option) => [option.key, option.default]));
  const [ofVariants, ofRuleSets] = NAMING.map(
    (key) => options.find((option) => option.key === key)?.choices ?? [],
  );
  return [
    ...variants.map(({ name, title, family }) => {
      const presets = ofVariants.find((choice) => choice.name === name)?.presets;
      return { name, title, family, rules: { ...defaults, ...presets, variant: name } };
    }),
    ...ofRuleSets
      .filter(({ name }) => name !== defaults.rule_set)
      .map(({ name, label, presets }) => ({
        name,
        title: label,
        family: variants[0].family,
        rules: { ...defaults, ...presets, rule_set: name },
      })),
  ];
}

/**
 * @param {Setup} setup
 * @param {string} name
 */
export function gameNamed(setup, name) {
  const games = namedGames(setup);
  return games.find((game) => game.name === name) ?? games[0];
}

/**
 * The rule set in force, or else the variant.
 * @param {Setup} setup
 * @param {Rules} rules
 */
export function namedGameOf(setup, rules) {
  const fits = namedGames(setup).filter((game) => game.rules.variant === rules.variant);
  return fits.find(({ name }) => name === rules.rule_set) ?? gameNamed(setup, rules.variant);
}

/**
 * The options that are not as the named game has them.
 * @param {Setup} setup
 * @param {Rules} rules
 */
export function departures(setup, rules) {
  const usual = namedGameOf(setup, rules).rules;
  return furtherOptions(setup).filter(({ key }) => key in rules && rules[key] !== usual[key]);
}

/**
 * The named game that has just these options, or else their variant.
 * @param {Setup} setup
 * @param {Rules} rules
 */
export function closestGame(setup, rules) {
  const keys = ["variant", ...furtherOptions(setup).map(({ key }) => key)];
  const game = namedGames(setup).find((one) => keys.every((key) => one.rules[key] === rules[key]));
  return { game: game ?? gameNamed(setup, rules.variant), isExact: Boolean(game) };
}
