function setup() {
  console.log("a.b.c".lastIndexOf(".", 2));
  console.log([1, 2, 1].lastIndexOf(1, 1));
  console.log("abc".includes("a", 1));
  console.log([1, 2].includes(1, 1));
  console.log("abc".endsWith("b", 2));
}
