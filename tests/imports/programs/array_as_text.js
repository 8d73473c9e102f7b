function setup() {
  let p = [1, 2];
  let k = "" + p;
  console.log(
    k
      .split(",")
      .map((s) => parseInt(s))
      .join("|"),
  );
}
