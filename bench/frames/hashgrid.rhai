let dots = [];
const cell = 16;

fn keyOf(i, j) {
    return i + "," + j;
}

fn setup() {
    createCanvas(800, 600);
    for i in 0..2000 {
        dots.push(#{ x: random(width), y: random(height), vx: random(-1, 1), vy: random(-1, 1) });
    }
}

fn draw() {
    let bins = #{};
    for dot in dots {
        let name = keyOf(floor(dot.x / cell), floor(dot.y / cell));
        if !(name in bins) {
            bins[name] = [];
        }
        bins[name].push(dot);
    }
    background(20);
    noStroke();
    for dot in dots {
        let crowd = 0;
        for i in -1..=1 {
            for j in -1..=1 {
                let name = keyOf(floor(dot.x / cell) + i, floor(dot.y / cell) + j);
                if name in bins {
                    crowd += bins[name].filter(|other| dist(dot.x, dot.y, other.x, other.y) < cell).length;
                }
            }
        }
        fill(crowd * 40, 120, 200);
        square(dot.x, dot.y, 4);
        dot.x = (dot.x + dot.vx + width) % width;
        dot.y = (dot.y + dot.vy + height) % height;
    }
}
