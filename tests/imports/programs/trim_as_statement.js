function setup() {
  let w = [" a "];
  w.forEach((s) => {
    s.trim();
  });
  console.log(w[0]);
  let o = { s: " b " };
  o.s.trim();
  console.log(o.s);
}
