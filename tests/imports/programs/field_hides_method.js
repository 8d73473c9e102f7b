class Button {
  constructor() {}
  onClick() {
    return "default";
  }
  press() {
    return this.onClick();
  }
}
function setup() {
  let b = new Button();
  b.onClick = () => "custom";
  console.log(b.press());
}
