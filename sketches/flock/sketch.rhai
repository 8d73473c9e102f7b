// Further on: A flock that forms from three simple rules, in several files.
// Hold a mouse button down to scare the birds. Set a rule's weight to 0 and save.

import "boid";
import "rules";

const PAPER = "#f6f2e9";
const INK = "#2c3e5c";
const FAINT = "#e2daca";
const CORAL = "#e25c46";
const TEAL = "#3a9c92";
const SKY = "#5b9bd5";

// The weight of each rule.
let separation = 1.6;
let alignment = 1;
let cohesion = 0.9;
let fear = 6;

// How far a boid sees, how much room it wants, and how near the mouse may come.
let sight = 45;
let elbowRoom = 20;
let dangerZone = 80;

let topSpeed = 2.6;
let topForce = 0.05;
let flock = [];

fn setup() {
    createCanvas(640, 360);
    noStroke();
    for i in 0..120 {
        flock.push(Boid(random(width), random(height)));
    }
}

fn draw() {
    background(PAPER);
    if mouseIsPressed {
        fill(FAINT);
        circle(mouseX, mouseY, 2 * dangerZone);
    }

    for boid in flock {
        let neighbors = boid.within(sight, flock);
        boid.separate(boid.within(elbowRoom, neighbors));
        boid.align(neighbors);
        boid.cohere(neighbors);
        if mouseIsPressed {
            boid.flee(createVector(mouseX, mouseY));
        }
    }
    for boid in flock {
        boid.update();
        boid.wrap(boid.radius);
        boid.show();
    }
}
