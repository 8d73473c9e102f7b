function setup() {
  let row = "0110",
    n = 0;
  for (let i = 0; i < row.length; i++) {
    if (row[i] == 1) n++;
  }
  console.log(n);
}
