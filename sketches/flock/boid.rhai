// A boid is a mover that can look around and steer.

Boid.extends(Mover);

fn Boid.constructor(x, y) {
    this.inherited(x, y);
    this.velocity = Vector.random2D() * 2;
    this.radius = 8;
    this.color = random([INK, INK, TEAL, SKY, CORAL]);
}

// Those of the other boids that are nearer than `distance`.
fn Boid.within(distance, boids) {
    boids.filter(|other| other != this && this.position.dist(other.position) < distance)
}

// The steering force is the velocity it wants, minus the velocity it has.
fn Boid.steer(direction, weight) {
    let wanted = direction.copy().setMag(topSpeed);
    let force = (wanted - this.velocity).limit(topForce);
    this.applyForce(force * weight);
}

fn Boid.update() {
    this.topSpeed = topSpeed;
    this.inherited();
}

fn Boid.show() {
    push();
    translate(this.position.x, this.position.y);
    rotate(this.velocity.heading());
    fill(this.color);
    quad(8, 0, -6, 5, -3, 0, -6, -5);
    pop();
}
