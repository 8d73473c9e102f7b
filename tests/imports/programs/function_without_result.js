function setup() {
  function f(a) {
    a.pop();
  }
  console.log(f([1]) === undefined);
  function g(x) {
    if (x) {
      return 1;
    }
  }
  console.log(g(0) === undefined);
}
