class T {
  constructor(l) {
    this.list = l;
  }
  grow() {
    if (this.list.length < 4) this.list.push(0);
  }
}
function setup() {
  let ps = [1];
  let t = new T(ps);
  let n = 0;
  for (let i = 0; i < ps.length; i++) {
    t.grow();
    n++;
  }
  console.log(n);
}
