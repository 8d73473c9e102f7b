function setup() {
  console.log(Number("12px"));
  console.log(isNaN(Number("3 apples")));
  console.log(Number(""));
  console.log(Number("0x10"));
  console.log(+"7x");
  console.log(isNaN("12px"));
}
