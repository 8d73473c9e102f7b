import vm from "node:vm";

// Dates must read the same on every machine.
process.env.TZ = "UTC";

/** What a program prints as it loads and in `setup`, and the error that stopped it, if any. */
export function runInNode(source) {
  let printed = "";
  const log = (...values) => {
    // Consoles differ in how they show an object, so there is no one right answer.
    if (values.some((value) => Object(value) === value)) throw new Error("Only primitive values may be printed.");
    if (printed.length > 100_000) throw new Error("Too much was printed.");
    printed += `${values.map(String).join(" ")}\n`;
  };
  try {
    vm.runInNewContext(`${source}\n;setup();`, { console: { log } }, { timeout: 1000 });
    return { printed };
  } catch (error) {
    return { printed, error: String(error) };
  }
}
