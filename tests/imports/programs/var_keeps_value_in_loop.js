function setup() {
  let o = [];
  for (var i = 0; i < 3; i++) {
    var px;
    if (i > 0) o.push(px);
    px = i * 10;
  }
  console.log(o.join(","));
}
