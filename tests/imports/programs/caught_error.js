function setup() {
  try {
    throw new Error("boo");
  } catch (e) {
    console.log(e.message);
    console.log("" + e);
  }
}
