function orZero(value) {
  return value ? value : 0;
}
function setup() {
  const winds = [3, 4];
  const wind = winds[5];
  console.log(orZero(wind));
}
