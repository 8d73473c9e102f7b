const words = (text) => text.split(" ");

const NUMBERS = words("total score speed level gap amount energy steps lives depth weight offset tally extra");
const FUNCTIONS = words("grow measure adjust combine tweak advance weigh shrink bump settle rate nudge");
const BY_TYPE = {
  num: NUMBERS,
  count: words("i j k n col row"),
  str: words("label word title caption phrase note tag letter"),
  bool: words("alive done ready found active"),
  nums: words("values scores sizes cells heights marks queue trail"),
  strs: words("words names labels parts tokens"),
  record: words("stock counts options prices ages table"),
  any: words("value entry choice answer input result"),
  thing: words("ball walker player agent boat seed"),
  maker: words("Ball Walker Player Agent Boat Seed Counter Tile Rocket"),
  fn: FUNCTIONS,
  helper: FUNCTIONS,
  map: words("lookup seen index registry"),
  set: words("visited unique chosen"),
  date: words("start moment birthday"),
  bytes: words("buffer samples levels"),
  other: words("item data crate holder pack group kit bag"),
};

// Names that mean something to Rhai, to p5.js or to arrays, and so tempt a translator to guess.
const KEYWORDS = words("fn loop until go spawn match shared module use thread sync exit is call curry type_of Fn nil");
const BUILT_INS = words("round str range map min max abs floor sort int join split shuffle reverse constrain");
const METHODS = words("sort push pop map add fill join slice indexOf includes keys get set copy call len trim filter");
const FIELDS = words("length size x len keys count type loop fn values mag default in name");

/** A name for a variable of `type`, which `awkward` draws from other languages' words. */
export function variableName(random, type, awkward) {
  if (awkward && type !== "maker") return random.pick(random.chance(0.5) ? KEYWORDS : BUILT_INS);
  return random.pick(BY_TYPE[type]);
}

/** The names that all of one program's classes use for their members. */
export function memberNames(random, awkward) {
  const method = random.pick(awkward ? METHODS : words("step update move tick feed"));
  const action = random.pick((awkward ? METHODS : words("reset describe check report")).filter((name) => name !== method));
  const field = random.pick(awkward ? FIELDS.filter((name) => name !== method && name !== action) : words("mass age fuel x"));
  return { method, action, field };
}
