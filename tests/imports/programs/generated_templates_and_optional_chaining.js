// templates and optional chaining, types, labels
let values = [30, 4, 100, 4];
function setup() {
  console.log(`${false}\\`, Number.isInteger("0"));
  console.log(undefined, typeof 0);
  console.log(0, "" + "b");
  let steps = values.length;
  let values2 = [false ? steps : steps, true ? steps : steps];
  console.log(values.join(","));
  console.log(steps);
  console.log(values2.join(","));
}
