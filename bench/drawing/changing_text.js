// A wrapped page and a row of counters, none of them the same twice.
function setup() {
    createCanvas(1280, 720);
    textSize(13);
}

function draw() {
    background(255);
    let page = "";
    for (let word = 0; word < 1000; word++) {
        let length = floor(random(2, 10));
        for (let i = 0; i < length; i++) {
            page += String.fromCharCode(floor(random(97, 123)));
        }
        page += " ";
    }
    text(page, 10, 10, 1260, 540);
    for (let i = 0; i < 200; i++) {
        text(nf(random(1000), 1, 2), 10 + (i % 20) * 63, 570 + floor(i / 20) * 15);
    }
}
