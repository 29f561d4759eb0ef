// Reads a typed number or sum as content/typed_numbers.py does. A value is an exact
// [numerator, denominator] of BigInts. tests/data/typed_numbers.tsv holds the two to one reading.
const MAX_ANSWER_LENGTH = 200;
const MAX_EXPONENT = 100;
const MAX_BITS = 2000;
const NOT_A_NUMBER = "Type just a number, like 13.33, or a sum like 14/3 + 26/3.";
const TOO_LARGE = "That number is too large to work with.";
const SYMBOLS = { "−": "-", "–": "-", "×": "*", "·": "*", "÷": "/", "^": "**", "²": "**2", "³": "**3" };
const UNITS = "leaf|leaves|(?:row|split|node|cut|tree|error|bit|nat|euro|litre|crate)s?|kg";
const NAME = "[\\p{L}\\p{Nl}\\p{No}_][\\p{L}\\p{N}_";
const TRIMMINGS = new RegExp(`^(?:${NAME} ()]*[=≈~:<]|[=≈~])|€| *(?:${UNITS})?[.…]*$`, "giu");
const TOKEN = /([0-9.,]*[0-9]\.?)(?:e([+-]?[0-9]+))?( ?%)?|\*\*|[^ ]/g;

class Unreadable extends Error {}
// An answer that only the program at the desk can work out.
class BeyondUs extends Error {}

const magnitude = (whole) => (whole < 0n ? -whole : whole);
const bits = (value) => Math.max(...value.map((whole) => magnitude(whole).toString(2).length));
const isAtMost = ([a, b], [c, d]) => a * d <= c * b;
const fractionText = ([top, bottom]) => (bottom === 1n ? `${top}` : `${top}/${bottom}`);
const fractionFrom = (text) => [...text.split("/"), 1].slice(0, 2).map(BigInt);

function fraction(top, bottom) {
  if (bottom === 0n) throw new Unreadable("That divides by zero.");
  let [common, rest] = [magnitude(top), magnitude(bottom)];
  while (rest) [common, rest] = [rest, common % rest];
  if (bottom < 0n) common = -common;
  return [top / common, bottom / common];
}

function decimalText([top, bottom], places) {
  const units = (2n * magnitude(top) * 10n ** BigInt(places) + bottom) / (2n * bottom);
  const digits = `${units}`.padStart(places + 1, "0");
  const text = `${digits.slice(0, -places)}.${digits.slice(-places)}`.replace(/\.?0*$/, "");
  return top < 0n && units ? `-${text}` : text;
}

const OPERATORS = {
  "+": ([a, b], [c, d]) => fraction(a * d + c * b, b * d),
  "-": ([a, b], [c, d]) => fraction(a * d - c * b, b * d),
  "*": ([a, b], [c, d]) => fraction(a * c, b * d),
  "/": ([a, b], [c, d]) => fraction(a * d, b * c),
};

function power(base, [exponent, bottom]) {
  if (bottom !== 1n) {
    throw new Unreadable("Powers must be whole numbers. Work that one out and type the result.");
  }
  if (BigInt(bits(base)) * magnitude(exponent) > MAX_BITS) throw new Unreadable(TOO_LARGE);
  const [up, down] = base.map((whole) => whole ** magnitude(exponent));
  return exponent < 0n ? fraction(down, up) : [up, down];
}

function trimmed(typed) {
  const text = typed.trim().replace(TRIMMINGS, "").trim();
  return /^\d{1,3}( \d{3})+$/.test(text) ? text.replace(/ /g, "") : text;
}

// How many decimals a plain number was given to; null for anything else.
function placesTyped(typed) {
  const match = /^[-+−]?\d*(?:[.,](\d*))?$/.exec(trimmed(typed));
  return match && (match[1] || "").length;
}

// The digits before and after a decimal point or comma.
function splitDecimal(digits) {
  if (/^[1-9]\d{0,2},\d{3}$/.test(digits)) {
    const [large, small] = [digits.replace(",", ""), digits.replace(",", ".")];
    throw new Unreadable(`${digits} could mean ${large} or ${small}. Type one of those.`);
  }
  if (/^\d*[.,]?\d*$/.test(digits)) return digits.split(/[.,]/);
  for (const [thousands, point] of [",.", ".,"]) {
    if (new RegExp(`^[1-9]\\d{0,2}([${thousands}]\\d{3})+([${point}]\\d*)?$`).test(digits)) {
      return digits.split(thousands).join("").split(point);
    }
  }
  throw new Unreadable(`${digits} is not one number.`);
}

function literal([, digits, exponent = 0, percent]) {
  if (Math.abs(exponent) > MAX_EXPONENT) throw new Unreadable(TOO_LARGE);
  const [whole, decimals = ""] = splitDecimal(digits);
  const shift = BigInt(Number(exponent) - decimals.length - (percent ? 2 : 0));
  const [units, scale] = [BigInt(whole + decimals), 10n ** magnitude(shift)];
  return shift < 0n ? fraction(units, scale) : [units * scale, 1n];
}

// Tokens are values and operators. As in Python, -2**2 is -4 and 2**-1 is a half.
function evaluate(tokens) {
  const take = (...wanted) => wanted.includes(tokens[0]) && tokens.shift();
  const chain = (operand, ...signs) => () => {
    let value = operand();
    for (let sign; (sign = take(...signs)); ) {
      value = OPERATORS[sign](value, operand());
      if (bits(value) > MAX_BITS) throw new Unreadable(TOO_LARGE);
    }
    return value;
  };
  const sum = chain(chain(signed, "*", "/"), "+", "-");
  function signed() {
    const sign = take("+", "-");
    if (sign) return OPERATORS[sign]([0n, 1n], signed());
    const bracketed = take("(");
    const base = bracketed ? sum() : tokens.shift();
    if (!Array.isArray(base) || (bracketed && !take(")"))) throw new Unreadable(NOT_A_NUMBER);
    return take("**") ? power(base, signed()) : base;
  }
  const value = sum();
  if (tokens.length) throw new Unreadable(NOT_A_NUMBER);
  return value;
}

function readNumber(typed) {
  const text = [...trimmed(typed)]
    .map((character) => SYMBOLS[character] || character)
    .join("")
    .replace(/^(-?)(\d+) +(\d+\/\d+)$/, "$1($2+$3)")
    .toLowerCase()
    .replace(/log_?[2₂]/g, "lg");
  if (text.includes("log")) throw new Unreadable("Say which log you mean: ln(x) or log2(x).");
  if (/(ln|lg|sqrt|exp|√)\(/.test(text)) throw new BeyondUs();
  return evaluate([...text.matchAll(TOKEN)].map((token) => (token[1] ? literal(token) : token[0])));
}

// As content/list_parts.py reads a list: "1,5; 3,5" has decimal commas, but "1,5,7" has not.
function readNumbers(typed) {
  const text = typed
    .replace(new RegExp(`${NAME}]* *[<=]`, "gu"), " ")
    .replace(/(^|[^\p{L}\p{N}_])(?:and|then)(?![\p{L}\p{N}_])/giu, "$1 ")
    .replace(/->|=>|[→<>{}()[\]&]/g, " ")
    .trim()
    .replace(/\.+$/, "");
  const hasDecimalCommas = !text.includes(".") && /[;\s]/.test(text);
  const words = text.split(hasDecimalCommas ? /,?[;\s]+/ : /[,;\s]+/).filter(Boolean);
  if (!words.length) throw new Unreadable("List them with commas between.");
  return words.map((word) => readNumber(word.replace(/,+$/, "")));
}
