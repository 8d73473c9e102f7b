// Each rule picks a direction to steer in. No boid leads, and none sees the whole flock.

// Move away from those that are too close.
fn Boid.separate(crowd) {
    if crowd.length == 0 { return; }
    let away = createVector(0, 0);
    for other in crowd {
        away.add((this.position - other.position).normalize());
    }
    this.steer(away, separation);
}

// Fly the way the neighbors fly.
fn Boid.align(neighbors) {
    if neighbors.length == 0 { return; }
    let along = createVector(0, 0);
    for other in neighbors {
        along.add(other.velocity);
    }
    this.steer(along, alignment);
}

// Head for the middle of the neighbors.
fn Boid.cohere(neighbors) {
    if neighbors.length == 0 { return; }
    let toward = createVector(0, 0);
    for other in neighbors {
        toward.add(other.position - this.position);
    }
    this.steer(toward, cohesion);
}

fn Boid.flee(danger) {
    let away = this.position - danger;
    if away.mag() < dangerZone {
        this.steer(away, fear);
    }
}
