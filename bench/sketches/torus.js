// A shaded torus spins, projected and depth-sorted without WebGL.
const rings = 56;
const sides = 26;
let points = [];
let faces = [];

function spin(p, ax, ay) {
    let y = p.y * cos(ax) - p.z * sin(ax);
    let z = p.y * sin(ax) + p.z * cos(ax);
    return createVector(p.x * cos(ay) + z * sin(ay), y, z * cos(ay) - p.x * sin(ay));
}

function project(p) {
    let f = 600 / (600 + p.z);
    return { x: p.x * f, y: p.y * f };
}

function corner(i, j) {
    return (i % rings) * sides + j % sides;
}

function setup() {
    createCanvas(600, 600);
    for (let i = 0; i < rings; i++) {
        for (let j = 0; j < sides; j++) {
            let u = map(i, 0, rings, 0, TWO_PI);
            let v = map(j, 0, sides, 0, TWO_PI);
            let r = 170 + 70 * cos(v);
            points.push(createVector(r * cos(u), r * sin(u), 70 * sin(v)));
            faces.push({ corners: [corner(i, j), corner(i + 1, j), corner(i + 1, j + 1), corner(i, j + 1)], depth: 0 });
        }
    }
}

function draw() {
    background(15);
    translate(width / 2, height / 2);
    let light = createVector(-0.4, -0.6, -1).normalize();
    let turned = points.map(p => spin(p, 0.8 + frameCount * 0.02, 0.3 + frameCount * 0.013));
    for (let face of faces) {
        face.depth = face.corners.reduce((sum, i) => sum + turned[i].z, 0) / 4;
    }
    faces.sort((a, b) => b.depth - a.depth);
    for (let face of faces) {
        let c = face.corners.map(i => turned[i]);
        let facing = p5.Vector.sub(c[1], c[0]).cross(p5.Vector.sub(c[3], c[0])).normalize();
        let lit = max(0.12, facing.dot(light));
        fill(255 * lit, 150 * lit, 190 * lit);
        stroke(200 * lit, 110 * lit, 150 * lit);
        let s = c.map(project);
        quad(s[0].x, s[0].y, s[1].x, s[1].y, s[2].x, s[2].y, s[3].x, s[3].y);
    }
}
