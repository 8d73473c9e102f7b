let agents = [];
let trail = [];

fn sense(agent, turn) {
    let x = floor(agent.x + 9 * cos(agent.angle + turn) + width) % width;
    let y = floor(agent.y + 9 * sin(agent.angle + turn) + height) % height;
    return trail[y * width + x];
}

fn setup() {
    createCanvas(400, 400);
    pixelDensity(1);
    for i in 0..width * height {
        trail.push(0);
    }
    for i in 0..30000 {
        agents.push(#{ x: random(width), y: random(height), angle: random(TWO_PI) });
    }
}

fn draw() {
    for agent in agents {
        let left = sense(agent, -0.6);
        let ahead = sense(agent, 0);
        let right = sense(agent, 0.6);
        if left > ahead && left > right {
            agent.angle -= 0.4;
        } else if right > ahead {
            agent.angle += 0.4;
        }
        agent.x = (agent.x + cos(agent.angle) + width) % width;
        agent.y = (agent.y + sin(agent.angle) + height) % height;
        trail[floor(agent.y) * width + floor(agent.x)] += 30;
    }
    loadPixels();
    for i in 0..trail.length {
        trail[i] *= 0.9;
        pixels[4 * i] = trail[i];
        pixels[4 * i + 1] = trail[i] * 2;
        pixels[4 * i + 2] = 20;
        pixels[4 * i + 3] = 255;
    }
    updatePixels();
}
